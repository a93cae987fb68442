// The small files that commands read and write.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "host/target.hpp"
#include "samples/samples.hpp"

namespace sightline::cli {

/// Exactly `count` numbers, apart by commas, semicolons or white space. `where` starts the message of an error.
std::vector<double> parse_numbers(std::string_view text, size_t count, const std::string& where);

/// One point, or one eye and target, a line. `#` starts a comment, and blank lines are passed over.
std::vector<Point> read_eyes(const std::filesystem::path& path);
std::vector<samples::Pose> read_path(const std::filesystem::path& path);

void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);
void write_png(const std::filesystem::path& path, const host::Picture& picture);

}  // namespace sightline::cli
