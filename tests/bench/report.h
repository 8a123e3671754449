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
  // The quotient of two figures' medians, as a figure of its own, if both were measured.
  void AddRatio(const std::string& name, const std::string& of, const std::string& to);

  // Each figure's median, lowest and highest sample.
  void PrintTable() const;
  void PrintJson() const;

 private:
  std::vector<std::string> order_;
  std::map<std::string, std::vector<double>> samples_;
};

}  // namespace tictactoe::bench
