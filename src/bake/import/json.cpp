#include "bake/import/json.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "bake/import/findings.hpp"
#include "bake/import/limits.hpp"
#include "base/error.hpp"

namespace sightline::bake {

/// Receives the parser's events. Values wait on a stack until their container ends, and then move together.
class JsonDocument::Builder {
 public:
  explicit Builder(JsonDocument& document) : values_(document.values_), strings_(document.strings_) { store(""); }

  bool null() { return add(Type::null, 0); }
  bool boolean(bool value) { return add(Type::boolean, value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return add(Type::number, double(value)); }
  bool number_unsigned(uint64_t value) { return add(Type::number, double(value)); }
  bool number_float(double value, const std::string& /*text*/) { return add(Type::number, value); }
  bool binary(const nlohmann::json::binary_t& /*bytes*/) { return null(); }
  bool string(const std::string& text) {
    add(Type::string, 0);
    waiting_.back().range = {store(text), uint32_t(text.size())};
    return true;
  }
  bool key(const std::string& name) {
    key_ = store(name);
    return true;
  }
  bool start_object(size_t /*size*/) { return open(Type::object); }
  bool start_array(size_t /*size*/) { return open(Type::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  static bool parse_error(size_t /*position*/, const std::string& /*token*/, const std::exception& error) {
    const std::string_view message = error.what();  // "[library code] cause; last read: bytes"
    const std::string_view cause = message.substr(message.find(' ') + 1);
    fail(ErrorCode::invalid_input, "its JSON is damaged or cut off ({}); export it again",
         printable(cause.substr(0, cause.find("; last read"))));
  }

  /// Moves the waiting values from `first` on to their final place.
  Range settle(size_t first) {
    const Range range{uint32_t(values_.size()), uint32_t(waiting_.size() - first)};
    for (const Value& value : std::span(waiting_).subspan(first)) {
      if (value.type >= Type::array) {
        for (Value& child : std::span(values_).subspan(value.range.first, value.range.count)) {
          child.parent = values_.size();
        }
      }
      values_.push_back(value);
    }
    waiting_.resize(first);
    return range;
  }

 private:
  uint32_t store(const std::string& text) {
    const auto first = uint32_t(strings_.size());
    strings_.append(text.c_str(), text.size() + 1);
    return first;
  }

  bool add(Type type, double number) {
    if (values_.size() + waiting_.size() >= limits::json_values) {
      fail(ErrorCode::limit, "its JSON has more than {} values; split the level", limits::json_values);
    }
    Value& value = waiting_.emplace_back();
    value.key = std::exchange(key_, 0);
    value.type = type;
    value.number = number;
    return true;
  }

  bool open(Type type) {
    if (starts_.size() >= limits::json_depth) {
      fail(ErrorCode::limit, "its JSON is nested more than {} deep", limits::json_depth);
    }
    add(type, 0);
    starts_.push_back(waiting_.size());
    return true;
  }

  bool close() {
    const Range range = settle(starts_.back());
    starts_.pop_back();
    waiting_.back().range = range;
    return true;
  }

  std::vector<Value>& values_;
  std::string& strings_;
  std::vector<Value> waiting_;
  std::vector<size_t> starts_;
  uint32_t key_ = 0;
};

JsonDocument::JsonDocument(std::span<const std::byte> text) {
  if (text.size() > limits::json_bytes) {
    fail(ErrorCode::limit, "its JSON is larger than {} GiB; export as .glb", limits::json_bytes >> 30);
  }
  Builder builder(*this);
  const auto* first = reinterpret_cast<const char*>(text.data());
  nlohmann::json::sax_parse(first, first + text.size(), &builder);
  builder.settle(0);
}

Json JsonDocument::root() const { return {this, values_.size() - 1}; }

Json Json::operator[](std::string_view name) const {
  if (!*this || (is(Type::array) && size() == 0)) return {};  // Some writers cannot tell {} from [].
  if (!is_object()) reject("must be an object");
  for (uint32_t i = 0; i < value_->range.count; ++i) {
    if (const Json member(document_, value_->range.first + i); member.key() == name) return member;
  }
  return {};
}

Json Json::required(std::string_view name) const {
  const Json member = (*this)[name];
  if (!member) reject(std::format("has no \"{}\"", name));
  return member;
}

uint32_t Json::size() const {
  if (!*this) return 0;
  if (value_->type < Type::array) reject("must be a list");
  return value_->range.count;
}

Json Json::at(size_t index) const { return index < size() ? Json(document_, value_->range.first + index) : Json(); }

uint32_t Json::index() const {
  return uint32_t(value_ - document_->values_.data()) - document_->values_[value_->parent].range.first;
}

bool Json::boolean(bool fallback) const {
  if (!*this) return fallback;
  if (!is_boolean() && !is_number()) reject("must be true or false");
  return value_->number != 0;
}

double Json::number(double fallback) const {
  if (!*this) return fallback;
  if (!is_number()) reject("must be a number");
  return value_->number;
}

uint64_t Json::whole(uint64_t fallback) const {
  if (!*this) return fallback;
  const double value = number();
  if (value < 0 || value > 0x1p53 || value != std::floor(value)) reject("must be a whole number, 0 or more");
  return uint64_t(value);
}

std::string_view Json::string(std::string_view fallback) const {
  if (!*this) return fallback;
  if (!is_string()) reject("must be a string");
  return {document_->strings_.data() + value_->range.first, value_->range.count};
}

void Json::numbers(std::span<double> out) const {
  if (!*this) return;
  for (size_t i = 0; i < out.size(); ++i) {
    // JavaScript writes NaN and infinity as null.
    if (!at(i).is_number()) reject(std::format("must be a list of {} finite numbers", out.size()));
    out[i] = at(i).number();
  }
}

Hash Json::hash() const {
  if (!*this) return {};
  if (is_string()) return hash_of(string());
  if (value_->type < Type::string) return hash_of(value_->number);
  Hash hash;
  for (const Json item : items()) hash = hash_of(hash, item.key(), item.hash());
  return hash;
}

void Json::reject(std::string_view complaint) const {
  const std::string place = path();
  fail(ErrorCode::invalid_input, "{} {}", place.empty() ? "the file" : place, complaint);
}

std::string Json::path() const {
  if (value_ == nullptr || value_ == &document_->values_.back()) return {};
  const Json parent(document_, value_->parent);
  const std::string above = parent.path();
  if (!parent.is_object()) return std::format("{}[{}]", above, index());
  return above + (above.empty() ? "" : ".") + printable(key());
}

}  // namespace sightline::bake
