#pragma once

#include <functional>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "client/cli/context.h"

namespace tictactoe::cli {

struct Option {
  // As the help shows it: "--exact", "--size SIZE", or a positional "ROW". One in brackets, such as
  // "[PLAYER]", may be left out, and "..." at the end allows any number.
  std::string usage;
  std::string help;
  // Takes each value that is given. Returns what is wrong with it, or an empty string.
  std::function<std::string(const std::string& text)> read;
  std::string environment_variable;  // Read if the option isn't given.
  std::string excludes;              // A positional argument that can't be given with this option.
  std::vector<std::string> choices;  // The words that it takes, if it takes only those.

  // "--size" or "ROW".
  std::string name() const;
  // "SIZE". Empty for a flag and for a positional argument.
  std::string value_name() const;
  bool positional() const { return usage[0] != '-'; }
};

// The error for a value that can't be read.
std::string BadValue(const std::string& usage, const std::string& text, const std::string& help);

// A command's syntax, and what it does. It is plain data, so that only command_line.cc includes
// CLI11, which is slow to compile.
struct Command {
  // Sets what the command does. Returns the arguments that it will be given, for options to fill
  // in.
  template <typename... Values>
  std::tuple<Values...>& BindArguments(Exit (*function)(const Context&, const Values&...)) {
    const auto values = std::make_shared<std::tuple<Values...>>();
    run = [=](const Context& context) {
      return std::apply(std::bind_front(function, context), *values);
    };
    return *values;
  }

  // Adds an option whose text `parse` reads into `value`. `parse` returns nullopt for bad text.
  Option& Add(const std::string& usage, auto& value, auto parse, const std::string& option_help) {
    const auto read = [=, &value](const std::string& text) -> std::string {
      const auto parsed = parse(text);
      if (!parsed || text.starts_with("--token")) return BadValue(usage, text, option_help);
      value = *parsed;
      return "";
    };
    Option& added = options.emplace_back(Option{usage, option_help, read});
    if constexpr (requires { parse.choices(); }) added.choices = parse.choices();
    return added;
  }

  Option& AddFlag(const std::string& flag, bool& value, const std::string& flag_help) {
    return Add(
        flag, value, [](const std::string&) { return std::optional(true); }, flag_help);
  }

  std::string name;
  std::string help;
  std::string example;  // What follows the name.
  std::vector<Option> options;
  std::function<Exit(const Context&)> run;
};

// Runs the command that the arguments name, with the connection that they describe.
Exit RunCommandLine(int argc, char** argv, std::vector<Command> commands);

}  // namespace tictactoe::cli
