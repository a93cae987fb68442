// The command line's grammar.

#include <CLI/CLI.hpp>
#include <csignal>
#include <format>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/files.hpp"

namespace sightline::cli {
namespace {

/// An option that takes one of some names, and stores what that name stands for.
template <class Value>
CLI::Option* add_choice(CLI::App& app, const std::string& name, Value& value, std::map<std::string, Value> choices,
                        const std::string& help) {
  const CLI::IsMember is_choice(choices);
  const auto store = [&value, choices = std::move(choices)](const std::string& text) { value = choices.at(text); };
  return app.add_option_function<std::string>(name, store, help)->check(is_choice);
}

void add_point(CLI::App& app, const std::string& name, std::optional<Point>& point, const std::string& help) {
  const auto store = [&point, name](const std::string& text) {
    const std::vector<double> numbers = parse_numbers(text, 3, name);
    point = {numbers[0], numbers[1], numbers[2]};
  };
  app.add_option_function<std::string>(name, store, help)->type_name("X,Y,Z");
}

void add_size(CLI::App& app, VkExtent2D& extent) {
  constexpr uint32_t max_side = 16384;
  const auto store = [&extent](const std::string& text) {
    const std::vector<std::string> sides = CLI::detail::split(CLI::detail::to_lower(text), 'x');
    const auto read = [](const std::string& side, uint32_t& pixels) {
      return CLI::detail::lexical_cast(side, pixels) && pixels >= 1 && pixels <= max_side;
    };
    if (sides.size() != 2 || !read(sides[0], extent.width) || !read(sides[1], extent.height)) {
      throw CLI::ValidationError("--size", "give it as 1920x1080, with sides from 1 to " + std::to_string(max_side));
    }
  };
  app.add_option_function<std::string>("--size", store, "The picture's size [1920x1080]")->type_name("WxH");
}

/// One option for each bake setting. Those that are given replace what level.toml says.
void add_bake_options(CLI::App& app, BakeOptions& options) {
  const auto given = std::make_shared<BakeSettings>();
  std::vector<const CLI::Option*> rows;
  for (const Setting& setting : settings_table(*given)) {
    const std::string name = CLI::detail::find_and_replace(std::string(setting.key), "_", "-");
    const std::string help(setting.help);
    const auto add = [&]<class T>(T* field) {
      if constexpr (std::is_same_v<T, bool>) return app.add_flag(std::format("--{0},!--no-{0}", name), *field, help);
      return app.add_option("--" + name, *field, help)->capture_default_str();
    };
    rows.push_back(std::visit(add, setting.field)->group("Bake settings"));
  }
  options.override_settings = [given, rows](BakeSettings& settings) {
    const std::vector<Setting> from = settings_table(*given);
    const std::vector<Setting> to = settings_table(settings);
    for (size_t i = 0; i < rows.size(); ++i) {
      if (rows[i]->count() > 0)
        std::visit([&]<class T>(T* field) { *field = *std::get<T*>(from[i].field); }, to[i].field);
    }
  };
  app.add_option("--threads", options.threads, "Threads to bake with [all cores]")->check(CLI::Range(1, 1024));
  app.add_option_function<std::string>(
      "--cache", [&](const std::string& folder) { options.cache_folder = folder; },
      "The folder that keeps results between bakes, which a team can share [~/.cache/sightline]");
  app.add_flag("--no-cache", options.no_cache, "Neither read nor write the cache");
}

void add_draw_options(CLI::App& app, DrawOptions& options) {
  RenderSettings& settings = options.settings;
  app.add_option("level", options.source.level, "A pack, or a glTF file to draw without baked visibility")->required();
  add_size(app, options.extent);
  app.add_option("--fov", options.fov_degrees, "The vertical field of view in degrees [60]")
      ->check(CLI::Range(1.0, 170.0));
  app.add_flag("--stereo", options.stereo, "Draw two eyes in one multiview pass; --size is that of each");
  app.add_flag("!--no-culling", settings.culling, "Cull nothing, at the same detail");
  app.add_flag("--reference", options.reference, "Cull nothing, at full detail");
  app.add_flag("--no-shadows", "Draw without shadows, as Sightline always does");
  app.add_option("--lod-error", settings.lod_error_pixels, "The error that LOD may have, in pixels [1]")
      ->check(CLI::Range(0.0, 1000.0));
  app.add_option("--triangle-budget", settings.triangle_budget, "Coarsen LOD to stay under this [750000 with quest2]");
  add_choice(app, "--occlusion", settings.occlusion,
             {{"auto", Occlusion::automatic}, {"always", Occlusion::always}, {"never", Occlusion::never}},
             "When occluders are drawn [auto]");
  add_choice(app, "--profile", options.profile, {{"native", Profile::native}, {"quest2", Profile::quest2}},
             "Use no more of the device than this one has [native]");
  add_choice(app, "--submit", options.submit, {{"indirect", Submit::indirect}, {"merged", Submit::merged}},
             "How a material class becomes a draw [whichever suits the device and the frame]");
  add_choice(app, "--view", options.shading,
             {{"shaded", Shading::shaded},
              {"ids", Shading::ids},
              {"overdraw", Shading::overdraw},
              {"lod", Shading::lod},
              {"occluders", Shading::shaded}},
             "What the picture shows [shaded]")
      ->each([&](const std::string& view) { options.occluder_overlay = view == "occluders"; });
  app.add_option("--depth-power", settings.occluder_overlay_power,
                 "The display curve of --view occluders; 1 is raw [64]")
      ->check(CLI::PositiveNumber);
  app.add_flag("--validate", options.validate, "Print the messages of Vulkan's validation layer");
  add_bake_options(app, options.source);
}

using Command = std::function<Output()>;

Command define_bake(CLI::App& app) {
  const auto options = std::make_shared<std::pair<BakeOptions, std::filesystem::path>>();
  app.add_option("level", options->first.level, "A .glb or .gltf file")->required();
  app.add_option("-o,--output", options->second, "The pack to write")->required();
  add_bake_options(app, options->first);
  return [options] { return bake(options->first, options->second); };
}

Command define_render(CLI::App& app) {
  const auto options = std::make_shared<std::pair<DrawOptions, RenderOptions>>();
  app.add_option("-o,--output", options->second.picture, "The PNG file to write")->required();
  add_point(app, "--eye", options->second.eye, "Where the camera is [the level's own, or one that frames it]");
  add_point(app, "--target", options->second.target, "What it looks at [along -Z]");
  add_draw_options(app, options->first);
  return [options] { return render(options->first, options->second); };
}

Command define_bench(CLI::App& app) {
  const auto options = std::make_shared<std::pair<DrawOptions, std::filesystem::path>>();
  app.add_option("--path", options->second, "A frame a line: eye x y z, then target x y z")->required();
  add_draw_options(app, options->first);
  return [options] { return bench(options->first, options->second); };
}

Command define_inspect(CLI::App& app) {
  const auto options = std::make_shared<InspectOptions>();
  app.add_option("pack", options->pack, "A pack")->required();
  CLI::Option* map = app.add_option("--map", options->map, "Write a PNG of the triangles visible per cell, from above");
  app.add_option("--visible-from", options->eyes, "List the nodes seen from each eye of this file: x y z a line")
      ->excludes(map);
  return [options] { return inspect(*options); };
}

Command define_verify(CLI::App& app) {
  const auto options = std::make_shared<VerifyOptions>();
  app.option_defaults()->always_capture_default();
  app.add_option("pack", options->pack, "A pack")->required();
  CLI::Option* count = app.add_option("--eyes", options->eye_count, "How many random eyes to try");
  count->check(CLI::Range(1, 1'000'000));
  CLI::Option* seed = app.add_option("--seed", options->seed, "Another number gives other eyes");
  app.add_option("--from", options->eyes_file, "Try the eyes of this file instead: x y z a line")
      ->excludes(count, seed);
  app.add_option("--size", options->face_pixels, "Pixels along a cubemap's edge")->check(CLI::Range(64, 4096));
  app.add_option("--max-mean", options->max_mean_ppm, "Fail above this mean, in wrong pixels per million")
      ->check(CLI::Range(0.0, 1e6));
  app.add_option("--max-worst", options->max_worst_ppm, "Fail when one eye is above this")->check(CLI::Range(0.0, 1e6));
  app.add_option("--worst", options->worst_count, "How many of the worst eyes to list");
  app.add_option("--pictures", options->pictures, "Save what those eyes see in this folder, with wrong pixels marked");
  return [options] { return verify_pack(*options); };
}

Command define_sample(CLI::App& app) {
  const auto options = std::make_shared<SampleOptions>();
  app.add_option("name", options->name, "One of: " + CLI::detail::join(samples::sample_names(), ", "))->required();
  app.add_option("-o,--output", options->level, "The .glb file to write")->required();
  app.add_option("--size", options->def.size, "Rooms along a side")->check(CLI::PositiveNumber);
  app.add_option("--seed", options->def.seed, "Another number gives another level [1]");
  app.add_option("--path", options->walk, "Also write a walk through it, for bench");
  return [options] { return sample(*options); };
}

int print(const Output& output, bool as_json, int failure_status) {
  const std::string& result = as_json ? output.json : output.text;
  if (!result.empty()) std::cout << result << '\n' << std::flush;
  if (!output.failure.empty()) std::cerr << "error: " << output.failure << '\n';
  return output.failure.empty() && std::cout ? 0 : failure_status;
}

int run(int argc, char** argv) {
  CLI::App app("Bakes and draws large glTF levels.", "sightline");
  app.set_version_flag("--version", SIGHTLINE_VERSION);
  app.require_subcommand(1);
  std::map<const CLI::App*, Command> commands;
  const auto add = [&](const char* name, const char* help, Command (*define)(CLI::App&)) {
    CLI::App* command = app.add_subcommand(name, help);
    commands[command] = define(*command);
    command->add_flag("--json", "Print the result as one JSON document");
  };
  add("bake", "Turn a glTF level into a pack with baked visibility", define_bake);
  add("render", "Draw one picture of a level", define_render);
  add("bench", "Time the frames along a camera path", define_bench);
  add("inspect", "Tell what a pack holds", define_inspect);
  add("verify", "Measure the pixels that a pack's baked visibility gets wrong", define_verify);
  add("sample", "Write a sample level", define_sample);

  // Known before parsing, so that a usage error is JSON too.
  const bool as_json = std::count(argv, argv + argc, std::string_view("--json")) > 0;
  try {
    app.parse(argc, argv);
    return print(commands.at(app.get_subcommands().front())(), as_json, 1);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return print(failed(std::string(error.what()) + " (see --help)"), as_json, 2);
  } catch (const Error& error) {
    return print(failed(error.what()), as_json, error.code() == ErrorCode::cancelled ? 130 : 1);
  } catch (const std::exception& error) {
    return print(failed(error.what()), as_json, 1);
  }
}

}  // namespace
}  // namespace sightline::cli

int main(int argc, char** argv) try {
  // A file that passes the user's size limit is then an error that can be tidied up after, as on a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  return sightline::cli::run(argc, argv);
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 1;
}
