#pragma once

#include <cstdint>

namespace tictactoe::service {

// A number that looks random, and is the same on every platform: SplitMix64's output function.
constexpr uint64_t Scramble(uint64_t value) {
  value += 0x9e3779b97f4a7c15;
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
  value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
  return value ^ (value >> 31);
}

}  // namespace tictactoe::service
