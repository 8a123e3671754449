#pragma once

#include <map>
#include <string>
#include <vector>

namespace tictactoe::bench {

// `fraction` is 0 to 1.
double Percentile(std::vector<double> samples, double fraction);

// Named figures, each with a sample from each run.
class Report {
 public:
  void Add(const std::string& name, double sample);
  // The quotients of two figures' samples, turn by turn, as a figure of its own. If their counts
  // differ, the quotient of their medians. Nothing unless both were measured.
  void AddRatio(const std::string& name, const std::string& of, const std::string& to);

  // Each figure's median, lowest and highest sample.
  void PrintTable() const;
  void PrintJson() const;

 private:
  std::vector<std::string> order_;
  std::map<std::string, std::vector<double>> samples_;
};

}  // namespace tictactoe::bench
