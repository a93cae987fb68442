// Runs the programs as a user would, in a folder of their own.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "support/files.hpp"

namespace sightline::test {

struct Outcome {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Its folder starts with rooms.glb, the level two_rooms().
struct Program : testing::Test {
  Program();

  /// A shell script in which `sightline` and `example_host` are the built programs.
  Outcome shell(const std::string& script) const;
  /// The result of a command that must succeed with no warning.
  nlohmann::json json_of(const std::string& arguments) const;

  ScratchFolder folder;
};

}  // namespace sightline::test
