#include "client/cli/completion.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace tictactoe::cli {
namespace {

// Bash splits `--game=x` into three words. The rules go between the two parts.
constexpr char kCompletionStart[] = R"bash(_tictactoe() {
  local typed=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} command='' word words=''
  [[ $typed == = ]] && typed=''
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD - 1}"; do
    [[ ! $command && " %s " == *" $word "* ]] && command=$word
  done
  case "$command $option $typed" in
)bash";
constexpr char kCompletionEnd[] = R"bash(  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -F _tictactoe tictactoe
)bash";

constexpr char kOfferFiles[] = "compopt -o default 2>/dev/null";

// The Bash code that offers an option's values. Empty if they can't be listed.
std::string OfferValues(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (type == "FILE" || type == "FOLDER" || option.get_name() == "FILE") return kOfferFiles;
  if (!absl::StrContains(type, '|') || absl::StrContains(type, '=')) return "";
  return "words+=' " + absl::StrReplaceAll(type, {{"|", " "}}) + "'";
}

// The rules for what follows the command `name`, which is empty before there is one. Where no
// option is being typed, `offer_arguments` and the positional arguments' values are offered.
std::string CompletionRules(const std::string& name, const std::vector<const CLI::Option*>& options,
                            std::string offer_arguments) {
  std::string rules, option_names;
  for (const CLI::Option* option : options) {
    const std::string offer = OfferValues(*option);
    if (option->get_positional()) {
      if (!offer.empty()) offer_arguments += offer + "; ";
      continue;
    }
    absl::StrAppend(&option_names, " ", option->get_name());
    if (option->get_expected_min() > 0)
      absl::StrAppendFormat(&rules, "    '%s %s '*) %s ;;\n", name, option->get_name(), offer);
  }
  absl::StrAppendFormat(&rules, "    '%s '*' -'*) words='%s' ;;\n", name, option_names);
  return rules + absl::StrFormat("    '%s '*) %s ;;\n", name, offer_arguments);
}

}  // namespace

std::string BashCompletion(const CLI::App& program) {
  const std::vector<const CLI::Option*> common = program.get_options();
  std::vector<std::string> names;
  std::string rules;
  for (const CLI::App* command : program.get_subcommands(/*filter=*/nullptr)) {
    names.push_back(command->get_name());
    std::vector<const CLI::Option*> options = command->get_options();
    options.insert(options.end(), common.begin(), common.end());
    rules += CompletionRules(command->get_name(), options, "");
  }
  const std::string all = absl::StrJoin(names, " ");
  return absl::StrCat(absl::StrFormat(kCompletionStart, all), rules,
                      CompletionRules("", common, "words='" + all + "'"), kCompletionEnd);
}

}  // namespace tictactoe::cli
