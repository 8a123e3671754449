#include "client/formats/read/json_value.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "client/formats/notation/words.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr size_t kMaxDepth = 32;
constexpr int kMaxValues = 5'000'000;

class TreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit TreeBuilder(absl::string_view text)
      : text_(text), stream_(std::string(text)), open_(1) {}

  absl::Status Build(absl::FunctionRef<absl::Status(const JsonValue&)> use) {
    while ((stream_ >> std::ws).good()) {
      if (stream_.peek() != '[' && stream_.peek() != '{' && stream_.peek() != '/')
        return ErrorAt(Line(), "this is not JSON: expected [ or {");
      if (!nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json,
                                     /*strict=*/false, /*ignore_comments=*/true))
        return error_;
      RETURN_IF_ERROR(use(open_.front().items.front()));
      open_.front().items.clear();
      values_ = 0;
      if ((stream_ >> std::ws).good() && stream_.peek() == ',') stream_.get();
    }
    return absl::OkStatus();
  }

  bool null() override { return Add(JsonValue::Kind::kText, ""); }
  bool boolean(bool value) override {
    return Add(JsonValue::Kind::kText, value ? "true" : "false");
  }
  bool number_integer(number_integer_t value) override {
    return Add(JsonValue::Kind::kNumber, absl::StrCat(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return Add(JsonValue::Kind::kNumber, absl::StrCat(value));
  }
  bool number_float(number_float_t, const string_t& text) override {
    return Add(JsonValue::Kind::kNumber, text);
  }
  bool string(string_t& text) override { return Add(JsonValue::Kind::kText, std::move(text)); }
  bool binary(binary_t&) override { return false; }  // JSON has none.
  bool key(string_t& text) override {
    key_ = std::move(text);
    return true;
  }
  bool start_object(size_t) override { return Open(JsonValue::Kind::kObject); }
  bool start_array(size_t) override { return Open(JsonValue::Kind::kArray); }
  bool end_object() override { return Close(); }
  bool end_array() override { return Close(); }

  bool parse_error(size_t, const std::string&, const nlohmann::json::exception& error) override {
    // Its message starts with a position within this one value, and may end with a long quotation.
    absl::string_view cause = error.what();
    if (const size_t dash = cause.find(" - "); dash != cause.npos) cause.remove_prefix(dash + 3);
    return Fail("this is not JSON: ",
                Printable(cause.substr(0, std::min<size_t>(cause.find("; last read"), 120))));
  }

 private:
  // That of the last character read.
  int Line() {
    const size_t read = text_.size() - std::max<std::streamsize>(stream_.rdbuf()->in_avail(), 0);
    const size_t before_last = std::max(read, counted_ + 1) - 1;
    line_ += CountLineEnds(text_.substr(counted_, before_last - counted_));
    counted_ = before_last;
    return line_;
  }

  template <typename... Parts>
  bool Fail(const Parts&... parts) {
    error_ = ErrorAt(Line(), parts...);
    return false;
  }

  bool Add(JsonValue::Kind kind, std::string text) {
    if (++values_ > kMaxValues) return Fail("the JSON is over the limit of 5,000,000 values");
    open_.back().items.push_back({kind, Line(), std::exchange(key_, ""), std::move(text)});
    return true;
  }

  bool Open(JsonValue::Kind kind) {
    if (open_.size() > kMaxDepth) return Fail("the JSON nests more than ", kMaxDepth, " deep");
    if (!Add(kind, "")) return false;
    open_.emplace_back();
    return true;
  }

  bool Close() {
    std::vector<JsonValue> items = std::move(open_.back().items);
    open_.pop_back();
    open_.back().items.back().items = std::move(items);
    return true;
  }

  const absl::string_view text_;
  std::istringstream stream_;
  // The items so far of the text itself, and of each unfinished value.
  std::vector<JsonValue> open_;
  std::string key_;
  int values_ = 0;
  size_t counted_ = 0;  // The bytes whose line ends are in line_.
  int line_ = 1;
  absl::Status error_;
};

}  // namespace

absl::Status ParseJson(absl::string_view text,
                       absl::FunctionRef<absl::Status(const JsonValue&)> use) {
  return TreeBuilder(text).Build(use);
}

}  // namespace tictactoe::formats
