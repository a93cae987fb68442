#include "program.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/levels.hpp"

namespace sightline::test {

Program::Program() {
  two_rooms().save(folder / "rooms.glb");
  std::filesystem::create_directory(folder / "bin");
  std::filesystem::create_symlink(PROGRAM, folder / "bin/sightline");
  std::filesystem::create_symlink(EXAMPLE_HOST, folder / "bin/example_host");
}

Outcome Program::shell(const std::string& script) const {
  const std::string setup = R"(cd "$1" && export PATH=$1/bin:$PATH && eval "$2" >out.log 2>err.log)";
  std::array<std::string, 6> words{"bash", "-c", setup, "bash", folder.path().string(), script};
  std::array<char*, words.size() + 1> arguments{};
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  pid_t child = 0;
  int status = -1;
  if (posix_spawnp(&child, "bash", nullptr, nullptr, arguments.data(), environ) == 0) waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(folder / "out.log"), read_file(folder / "err.log")};
}

nlohmann::json Program::json_of(const std::string& arguments) const {
  const Outcome run = shell("sightline " + arguments + " --json");
  EXPECT_EQ(run.status, 0) << run.errors;
  EXPECT_EQ(run.errors.find("warning"), std::string::npos) << run.errors;
  return nlohmann::json::parse(run.output);
}

}  // namespace sightline::test
