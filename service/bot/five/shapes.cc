#include "service/bot/five/shapes.h"

#include <algorithm>
#include <memory>

namespace tictactoe::service::five {
namespace {

using enum Shape;

// How promising a free cell is for each shape that it would make. Shapes that cross add their
// product.
constexpr int kValues[] = {0, 0, 1, 4, 6, 14, 18, 26, 26};
constexpr int kCrossingDivisor = 7;

int DigitAt(int code, int offset) { return code / WeightAt(offset) % 3; }

int RunThroughMark(int code) {
  int run = 1;
  for (const int step : {-1, 1}) {
    for (int offset = step; std::abs(offset) <= kReach && DigitAt(code, offset) == kOwn;
         offset += step)
      ++run;
  }
  return run;
}

// A line's shape follows from its shapes with one more mark. Their codes are higher, so go down.
auto MakeShapes(bool exactly_five) {
  auto shapes = std::make_unique<std::array<Shape, kLineCodes>>();
  for (int code = kLineCodes - 1; code >= 0; --code) {
    Shape& shape = (*shapes)[code];
    if (const int run = RunThroughMark(code); run >= 5) {
      shape = run > 5 && exactly_five ? kOverline : kFive;
      continue;
    }
    int fives = 0;
    Shape best = kNone;
    for (int offset = 1 - kReach; offset < kReach; ++offset) {
      if (offset == 0 || DigitAt(code, offset) != 0) continue;
      const Shape next = (*shapes)[code + kOwn * WeightAt(offset)];
      fives += next == kFive;
      best = std::max(best, next);
    }
    if (fives > 0)
      shape = fives > 1 ? kOpenFour : kClosedFour;
    else if (best >= kClosedThree)
      shape = static_cast<Shape>(static_cast<int>(best) - 2);
  }
  return shapes;
}

Pattern PatternOf(int four_shapes, bool has_fouls) {
  std::array<int, 16> counts{};
  int sum = 0, products = 0;
  for (int shift = 0; shift < 16; shift += 4) {
    const int shape = std::min(four_shapes >> shift & 15, static_cast<int>(kFive));
    ++counts[shape];
    products += sum * kValues[shape];
    sum += kValues[shape];
  }
  const auto count = [&](Shape shape) { return counts[static_cast<int>(shape)]; };
  Pattern pattern{static_cast<int16_t>(sum + products / kCrossingDivisor)};
  const int fours = count(kOpenFour) + count(kClosedFour);
  const bool has_more = count(kOpenThree) + count(kClosedThree) + count(kOpenTwo) > 0;
  if (count(kFive) > 0) return {pattern.value, Threat::kFive};
  if (has_fouls && (count(kOverline) > 0 || fours > 1)) return {.may_be_foul = true};
  if (count(kOpenFour) > 0 || fours > 1)
    pattern.threat = Threat::kWinningFour;
  else if (fours > 0)
    pattern.threat = has_more ? Threat::kFourAndMore : Threat::kFour;
  if (has_fouls && count(kOpenThree) > 1) pattern.value = 0;
  pattern.may_be_foul = has_fouls && (count(kOpenThree) > 1 || count(kOpenFour) > 0);
  return pattern;
}

auto MakePatterns(bool has_fouls) {
  auto patterns = std::make_unique<std::array<Pattern, 1 << 16>>();
  for (int shapes = 0; shapes < 1 << 16; ++shapes)
    (*patterns)[shapes] = PatternOf(shapes, has_fouls);
  return patterns;
}

}  // namespace

const std::array<Shape, kLineCodes>& Shapes(bool exactly_five) {
  static const auto* const kTables = new std::array{MakeShapes(false), MakeShapes(true)};
  return *(*kTables)[exactly_five];
}

const std::array<Pattern, 1 << 16>& Patterns(bool has_fouls) {
  static const auto* const kTables = new std::array{MakePatterns(false), MakePatterns(true)};
  return *(*kTables)[has_fouls];
}

}  // namespace tictactoe::service::five
