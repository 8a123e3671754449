#pragma once

#include <optional>

#include "absl/types/span.h"
#include "service/http/message.h"

namespace tictactoe::service {

// The board page's file at that path. Nothing if there is none.
std::optional<HttpResponse> PageFile(absl::string_view path);

// The files of client/web/, as names and contents. CMake writes its definition.
absl::Span<const std::pair<absl::string_view, absl::string_view>> EmbeddedPageFiles();

}  // namespace tictactoe::service
