// A read-only JSON tree of 16 bytes a value, so that a million nodes fit where a general tree needs gigabytes.
#pragma once

#include <ranges>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/hash.hpp"
#include "base/math.hpp"

namespace sightline::bake {

class Json;

class JsonDocument {
 public:
  explicit JsonDocument(std::span<const std::byte> text);

  Json root() const;

 private:
  friend class Json;
  class Builder;

  enum class Type : uint32_t { null, boolean, number, string, array, object };
  struct Range {
    uint32_t first;
    uint32_t count;
  };
  struct Value {
    uint32_t key;  ///< Where its name starts in strings_.
    uint32_t parent : 28;
    Type type : 4;
    union {
      double number;
      Range range;  ///< Of strings_ or of values_.
    };
  };

  std::vector<Value> values_;  ///< The members of a container are consecutive. The root is last.
  std::string strings_;
};

/// A value of a document, or the absence of one; null counts as absent. Asking for the wrong type throws an error
/// that names the place, such as `meshes[2].primitives[0].mode`.
class Json {
 public:
  Json() = default;

  explicit operator bool() const { return value_ != nullptr && value_->type != Type::null; }
  bool is_boolean() const { return is(Type::boolean); }
  bool is_number() const { return is(Type::number); }
  bool is_string() const { return is(Type::string); }
  bool is_object() const { return is(Type::object); }

  Json operator[](std::string_view name) const;
  /// A member that must be there.
  Json required(std::string_view name) const;
  Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

  /// The number of elements or members; 0 when absent.
  uint32_t size() const;
  /// Absent past the end.
  Json at(size_t index) const;
  auto items() const {
    return std::views::iota(0U, size()) | std::views::transform([*this](uint32_t index) { return at(index); });
  }
  /// Its name in the object that holds it.
  std::string_view key() const { return document_->strings_.c_str() + value_->key; }
  /// Its position in the container that holds it.
  uint32_t index() const;

  /// Also reads 0 and 1.
  bool boolean(bool fallback = false) const;
  double number(double fallback = 0) const;
  /// A whole number that is not negative.
  uint64_t whole(uint64_t fallback = 0) const;
  std::string_view string(std::string_view fallback = {}) const;
  /// Reads the first numbers of a list, or leaves `out` as it is when absent.
  void numbers(std::span<double> out) const;
  template <int size>
  glm::vec<size, double> vector(glm::vec<size, double> fallback) const {
    std::array<double, size> parts{};
    if (!*this) return fallback;
    numbers(parts);
    for (int i = 0; i < size; ++i) fallback[i] = parts[i];
    return fallback;
  }

  /// Of the contents, wherever they stand.
  Hash hash() const;
  /// Throws an error that reads "PLACE `complaint`".
  [[noreturn]] void reject(std::string_view complaint) const;

 private:
  friend class JsonDocument;
  using Type = JsonDocument::Type;

  Json(const JsonDocument* document, size_t index) : document_(document), value_(&document->values_[index]) {}

  bool is(Type type) const { return value_ != nullptr && value_->type == type; }
  std::string path() const;

  const JsonDocument* document_ = nullptr;
  const JsonDocument::Value* value_ = nullptr;
};

}  // namespace sightline::bake
