#include "tests/bench/report.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace tictactoe::bench {
namespace {

std::string Rounded(double value) {
  return value >= 100 ? absl::StrFormat("%.0f", value) : absl::StrFormat("%.3g", value);
}

}  // namespace

double Percentile(std::vector<double> samples, double fraction) {
  std::sort(samples.begin(), samples.end());
  const auto rank = static_cast<size_t>(fraction * static_cast<double>(samples.size()));
  return samples.at(std::min(rank, samples.size() - 1));
}

void Report::Add(const std::string& name, double sample) {
  if (!samples_.contains(name)) order_.push_back(name);
  samples_[name].push_back(sample);
}

void Report::AddRatio(const std::string& name, const std::string& of, const std::string& to) {
  if (!samples_.contains(of) || !samples_.contains(to)) return;
  const std::vector<double>& above = samples_[of];
  const std::vector<double>& below = samples_[to];
  if (above.size() != below.size())
    return Add(name, Percentile(above, 0.5) / Percentile(below, 0.5));
  for (size_t i = 0; i < above.size(); ++i) Add(name, above[i] / below[i]);
}

void Report::PrintTable() const {
  absl::PrintF("%-58s %10s  %s\n", "", "median", "spread");
  for (const std::string& name : order_) {
    const std::vector<double>& runs = samples_.at(name);
    absl::PrintF("%-58s %10s", name, Rounded(Percentile(runs, 0.5)));
    if (runs.size() > 1) {
      absl::PrintF("  %s to %s", Rounded(Percentile(runs, 0)), Rounded(Percentile(runs, 1)));
    }
    absl::PrintF("\n");
  }
}

void Report::PrintJson() const {
  std::vector<std::string> figures;
  for (const std::string& name : order_) {
    const std::vector<double>& runs = samples_.at(name);
    figures.push_back(absl::StrFormat(R"(  "%s": {"median": %g, "runs": [%s]})", name,
                                      Percentile(runs, 0.5), absl::StrJoin(runs, ", ")));
  }
  absl::PrintF("{\n%s\n}\n", absl::StrJoin(figures, ",\n"));
}

}  // namespace tictactoe::bench
