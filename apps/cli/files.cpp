#include "cli/files.hpp"

#include <bit>
#include <cerrno>
#include <charconv>
#include <cmath>

#include <format>
#include <fstream>

#include "samples/image.hpp"

namespace sightline::cli {
namespace {

constexpr std::string_view separators = " \t\r,;";
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

[[noreturn]] void fail_on(const std::filesystem::path& path, const char* verb) {
  throw Error(ErrorCode::io,
              std::format("cannot {} {}: {}", verb, path.string(), std::generic_category().message(errno)));
}

/// Calls `take(numbers, where)` for each line that has any.
template <class Take>
void read_lines(const std::filesystem::path& path, size_t count, Take take) {
  std::ifstream file(path);
  if (!file) fail_on(path, "read");
  bool any = false;
  std::string line;
  for (size_t number = 1; std::getline(file, line); ++number) {
    if (line.starts_with(byte_order_mark)) line.erase(0, byte_order_mark.size());
    const std::string where = std::format("{}, line {}", path.string(), number);
    if (line.find('\0') != std::string::npos)
      throw Error(ErrorCode::invalid_input, where + ": not text; save the file as UTF-8");
    line.resize(std::min(line.find('#'), line.size()));
    if (line.find_first_not_of(separators) == std::string::npos) continue;
    take(parse_numbers(line, count, where), where);
    any = true;
  }
  if (file.bad()) fail_on(path, "read");
  if (!any) throw Error(ErrorCode::invalid_input, std::format("{} has no line of {} numbers", path.string(), count));
}

}  // namespace

std::vector<double> parse_numbers(std::string_view text, size_t count, const std::string& where) {
  std::vector<double> numbers;
  for (size_t start = 0; (start = text.find_first_not_of(separators, start)) != std::string_view::npos;) {
    const std::string_view word = text.substr(start, text.find_first_of(separators, start) - start);
    const char* const end = word.data() + word.size();
    double& number = numbers.emplace_back();
    const auto [stop, problem] = std::from_chars(&word.front() + word.starts_with('+'), end, number);
    if (stop != end || problem != std::errc() || !std::isfinite(number)) {
      throw Error(ErrorCode::invalid_input, std::format("{}: {:.40} is not a number", where, word));
    }
    start += word.size();
  }
  if (numbers.size() != count) {
    const bool may_have_decimal_commas = numbers.size() > count && text.find(',') != std::string_view::npos;
    throw Error(ErrorCode::invalid_input,
                std::format("{}: expected {} numbers but found {}{}", where, count, numbers.size(),
                            may_have_decimal_commas ? "; decimals take a point, not a comma" : ""));
  }
  return numbers;
}

std::vector<Point> read_eyes(const std::filesystem::path& path) {
  std::vector<Point> eyes;
  read_lines(path, 3, [&](const std::vector<double>& n, const std::string&) { eyes.push_back({n[0], n[1], n[2]}); });
  return eyes;
}

std::vector<samples::Pose> read_path(const std::filesystem::path& path) {
  std::vector<samples::Pose> poses;
  read_lines(path, 6, [&](const std::vector<double>& n, const std::string& where) {
    const samples::Pose& pose = poses.emplace_back(samples::Pose{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}});
    if (pose.eye == pose.target)
      throw Error(ErrorCode::invalid_input, where + ": the eye and the target are the same point");
  });
  return poses;
}

void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  std::ofstream file(path, std::ios::binary);
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  file.close();
  if (!file) fail_on(path, "write");
}

void write_png(const std::filesystem::path& path, const host::Picture& picture) {
  const auto pixel = [&](int x, int y) {
    return std::bit_cast<samples::Rgba>(picture.pixels[size_t(y) * picture.width + x]);
  };
  write_file(path,
             encode(samples::make_image(int(picture.width), int(picture.height), pixel), samples::ImageFormat::png));
}

}  // namespace sightline::cli
