#pragma once

#include <atomic>
#include <string>
#include <thread>
#include <vector>

namespace tictactoe::test {

// Plays and watches games from many threads while a test breaks things. Each call goes to a random
// one of the servers, and is sent again until its outcome is known. It fails the test if
//
//   - a legal move is refused, or two racing moves get the same number,
//   - a read misses a move that was acknowledged before the read began,
//   - a retried move or take-back doesn't get its first answer,
//   - or, in the end, a game's history or ending differs from what was acknowledged or watched.
class CheckedLoad {
 public:
  CheckedLoad(std::vector<std::string> servers, unsigned seed);
  // Finishes the games in play and checks them all, so a server must be up.
  ~CheckedLoad();

  // Returns when so many more moves have been acknowledged.
  void AwaitMoves(int count) const;

 private:
  void PlayGames(unsigned seed);

  const std::vector<std::string> servers_;
  std::atomic<int> acknowledged_ = 0;
  std::atomic<bool> stopping_ = false;
  std::vector<std::jthread> tables_;
};

}  // namespace tictactoe::test
