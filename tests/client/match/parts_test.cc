#include <gmock/gmock.h>
#include <poll.h>

#include <csignal>
#include <sstream>

#include "absl/time/clock.h"
#include "client/match/openings.h"
#include "client/players/command.h"
#include "client/players/supervisor.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"

namespace tictactoe::match {
namespace {

using players::SplitCommand;
using testing::ElementsAre;
using testing::Optional;

TEST(SplitCommand, KeepsQuotedWordsAndExpandsNothing) {
  EXPECT_THAT(SplitCommand(R"( ./my\ bot "a 'b" '' '\$x' $HOME;ls * )"),
              Optional(ElementsAre("./my bot", "a 'b", "", "\\$x", "$HOME;ls", "*")));
  EXPECT_EQ(SplitCommand("bot 'open"), std::nullopt);
  EXPECT_EQ(SplitCommand(" "), std::nullopt);
}

TEST(Supervisor, TellsHowAProgramEndedThoughASignalCameTooLate) {
  for (int attempt = 0; attempt < 50; ++attempt) {
    const auto supervisor = players::Supervisor::Start({{"false"}});
    ASSERT_TRUE(supervisor.ok()) << supervisor.status();
    // This spins, so that the signal arrives while the supervisor is still tidying up.
    for (pollfd end{(*supervisor)->end_event(), POLLIN}; poll(&end, 1, 0) == 0;) {
    }
    (*supervisor)->Signal(SIGCONT);
    absl::SleepFor(absl::Milliseconds(5));
    ASSERT_EQ((*supervisor)->ReadEnding(), "exited with status 1");
  }
}

TEST(Supervisor, CtrlZAndResumingLeaveASuspendedProgramAsItWas) {
  const auto supervisor = players::Supervisor::Start({{"sh", "-c", "echo $$ $PPID; read -r _"}});
  ASSERT_TRUE(supervisor.ok()) << supervisor.status();
  std::string ids(32, ' ');
  ASSERT_GT(read((*supervisor)->pipe(STDOUT_FILENO), ids.data(), ids.size()), 0);
  pid_t program = 0, parent = 0;
  ASSERT_TRUE(std::istringstream(ids) >> program >> parent);
  const auto is_stopped = [&] { return test::IsStopped(program); };
  (*supervisor)->Signal(SIGSTOP);
  ASSERT_TRUE(test::Eventually(is_stopped));
  for (const int signal : {SIGTSTP, SIGCONT}) {
    kill(parent, signal);
    absl::SleepFor(absl::Milliseconds(100));
  }
  EXPECT_TRUE(is_stopped());
  (*supervisor)->Signal(SIGCONT);
  EXPECT_TRUE(test::Eventually(std::not_fn(is_stopped)));
}

TEST(Openings, ErrorsNameTheLineAndTheCause) {
  const std::pair<std::string, std::string> cases[] = {
      {"# none\n", "1: the file holds no opening"},
      {"h8\n0,0, 8,0", "2: this opening leaves the 15x15 board"},
      {"h16", "1: this opening leaves"},
      {"0,0, 1", "1: \"0,0, 1\" is not pairs of offsets"},
      {"PK\3\4", "1: this is a binary workbook"},
      {"Direct opening", "1: \"Direct opening\" is neither cells"}};
  for (const auto& [text, error] : cases)
    EXPECT_THAT(std::string(ReadOpenings(text, 15, 15).status().message()),
                testing::StartsWith(error));
}

}  // namespace
}  // namespace tictactoe::match
