#include "client/cli/commands/commands.h"
#include "client/cli/replay/file_options.h"
#include "client/cli/replay/importer.h"

namespace tictactoe::cli {

Action DefineImport(CLI::App& command) {
  command.description("Store the games in files, with their players")
      ->footer("tictactoe import club.sgf --label event=spring");
  static std::vector<std::string> paths;
  static formats::ReadOptions options{.importing = true};
  static Labels labels;
  AddFileOptions(command, paths, options);
  AddLabelOption(command, labels);
  return [](const Context& context) {
    Importer importer(context, labels);
    const RunResult run = PlayFiles(context.client, paths, options, importer);
    importer.PrintSummary(run);
    return run.exit;
  };
}

}  // namespace tictactoe::cli
