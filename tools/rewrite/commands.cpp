// `visc simplify` and `visc lods`.
#include "command/commands.hpp"

#include <algorithm>
#include <cstdio>
#include <memory>

#include "command/shared_options.hpp"
#include "rewrite/rewrite.hpp"
#include "rewrite/to_obj.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/table.hpp"
#include "support/text.hpp"

namespace visc::tools {
namespace {

struct RewriteArguments {
    std::filesystem::path input, output;
    std::optional<std::string> keep;
    std::optional<float> max_error;
    SimplifySettings settings;
    LoadOptions load;
    bool json = false;
};

struct MissText {
    const char* name;
    const char* reason;
};

// In the order of visc_miss.
constexpr MissText kMisses[] = {{"none", ""},
                                {"error_limit", "fewer triangles would pass --max-error"},
                                {"locked", "its locked borders need the rest"},
                                {"structure", "its seams or its shape need the rest; --ignore-seams may go lower"},
                                {"too_few", "it offers no size closer to the target"}};

float parse_share(std::string_view word) {
    const size_t slash = word.find('/');
    const std::optional<float> top = parse_float(word.substr(0, slash));
    const std::optional<float> bottom = slash == std::string_view::npos ? 1 : parse_float(word.substr(slash + 1));
    if (!top || !bottom || *bottom <= 0 || !(*top / *bottom > 0) || *top > *bottom)
        throw UsageError("--keep needs a share above 0 and up to 1, such as 0.25 or 1/4, not " + in_quotes(word));
    return *top / *bottom;
}

void settle_targets(RewriteArguments& arguments, bool lods) {
    std::vector<float>& keep = arguments.settings.keep;
    if (arguments.max_error && *arguments.max_error <= 0) throw UsageError("--max-error must be above 0");
    arguments.settings.max_error = arguments.max_error.value_or(0);
    if (!lods) {
        if (!arguments.keep && !arguments.max_error) throw UsageError("give a target: --keep, --max-error or both");
        keep = {arguments.keep ? parse_share(*arguments.keep) : 0};
        return;
    }
    const std::string list = arguments.keep.value_or("1/2,1/5,1/12");
    for (const std::string_view word : split(list, ",")) keep.push_back(parse_share(word));
    if (keep.empty() || keep.size() >= VISC_MAX_LEVELS || !std::is_sorted(keep.rbegin(), keep.rend()))
        throw UsageError("--keep needs one to three falling shares, such as 1/2,1/5,1/12");
}

void print_outcomes_json(const std::vector<MeshOutcome>& outcomes) {
    nlohmann::json meshes = nlohmann::json::array();
    for (const MeshOutcome& mesh : outcomes) {
        nlohmann::json json = {{"name", mesh.name}, {"triangles", mesh.triangles}, {"levels", nlohmann::json::array()}};
        for (const LevelOutcome& level : mesh.levels)
            json["levels"].push_back(
                {{"triangles", level.triangles}, {"error", level.error}, {"miss", kMisses[level.miss].name}});
        if (!mesh.left_alone.empty()) json["left_alone"] = mesh.left_alone;
        meshes.push_back(std::move(json));
    }
    std::puts(nlohmann::json{{"meshes", meshes}}.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace).c_str());
}

void print_outcomes(const std::vector<MeshOutcome>& outcomes, size_t level_count, bool lods) {
    std::vector<std::string> headings = {"Mesh", ">Triangles"};
    for (size_t level = 1; level <= level_count; ++level)
        headings.insert(headings.end(), {lods ? ">LOD" + std::to_string(level) : ">Kept", ">Error"});
    Table table(headings);
    for (const MeshOutcome& mesh : outcomes) {
        std::vector<std::string> cells = {mesh.name, with_commas(mesh.triangles)};
        for (const LevelOutcome& level : mesh.levels)
            cells.insert(cells.end(), {with_commas(level.triangles), short_number(level.error)});
        cells.resize(headings.size(), "-");
        table.add(cells);
    }
    table.print();
}

// One line for each mesh that did not get what was asked for.
void add_notes(const std::vector<MeshOutcome>& outcomes, std::vector<std::string>& notes) {
    for (const MeshOutcome& mesh : outcomes) {
        if (!mesh.left_alone.empty()) notes.push_back(in_quotes(mesh.name) + " is left alone: " + mesh.left_alone);
        const auto missed = std::find_if(mesh.levels.begin(), mesh.levels.end(), [](auto level) { return level.miss; });
        if (missed != mesh.levels.end())
            notes.push_back(in_quotes(mesh.name) + " misses its target with " + with_commas(missed->triangles) +
                            " of " + with_commas(mesh.triangles) + " triangles: " + kMisses[missed->miss].reason);
    }
}

std::vector<MeshOutcome> rewrite_file(const RewriteArguments& arguments, bool lods, std::vector<std::string>& notes) {
    const std::filesystem::path &input = arguments.input, &output = arguments.output;
    const std::string extension = lower_case_extension(output);
    refuse_to_replace(output, {input});
    const bool from_obj = format_of(input) == FileFormat::obj;
    if (extension != ".glb" && extension != ".gltf" && (extension != ".obj" || lods || !from_obj))
        throw UsageError(shown(output) + (lods || !from_obj ? ": the output must end in .glb or .gltf"
                                                            : ": the output must end in .glb, .gltf or .obj"));
    Progress progress;
    progress.show("reading");
    std::vector<MeshOutcome> outcomes;
    std::string bytes;
    if (extension == ".obj") {
        Level level = load_level(input, arguments.load);
        refuse_to_replace(output, level.files);
        notes = level.warnings;
        outcomes = simplify_level(level, arguments.settings, progress);
        progress.show("writing");
        bytes = obj_text(level, output);
    } else {
        Asset asset = (from_obj ? asset_from_obj : asset_from_gltf)(input, arguments.load);
        refuse_to_replace(output, asset.files);
        notes = asset.warnings;
        outcomes = in_context(shown(input),
                              [&] { return (lods ? add_lods : simplify_asset)(asset, arguments.settings, progress); });
        if (std::none_of(outcomes.begin(), outcomes.end(), [](const MeshOutcome& mesh) { return mesh.triangles > 0; }))
            throw InputError(shown(input) + ": it holds no triangles");
        progress.show("writing");
        bytes = gltf_bytes(std::move(asset), extension == ".glb");
    }
    if (!lods &&
        std::all_of(outcomes.begin(), outcomes.end(), [](const MeshOutcome& mesh) { return mesh.levels.empty(); }))
        throw InputError(shown(input) + ": none of its triangles has an area");
    write_file(output, bytes);
    return outcomes;
}

void run_rewrite(RewriteArguments& arguments, bool lods) {
    settle_targets(arguments, lods);
    std::vector<std::string> notes;
    std::vector<MeshOutcome> outcomes;
    try {
        outcomes = rewrite_file(arguments, lods, notes);
    } catch (const nlohmann::json::exception& error) {
        throw InputError(shown(arguments.input) + ": it is not valid glTF: " + printable(error.what()));
    }
    add_notes(outcomes, notes);
    print_warnings(notes);
    if (arguments.json)
        print_outcomes_json(outcomes);
    else
        print_outcomes(outcomes, arguments.settings.keep.size(), lods);
}

void add_rewrite_command(Command command, bool lods) {
    const auto arguments = std::make_shared<RewriteArguments>();
    command.option("IN", "FILE", arguments->input, "A .gltf, .glb or .obj file").required();
    command
        .option("-o,--output", "FILE", arguments->output,
                lods ? "A .glb or .gltf file" : "A .glb or .gltf file, or .obj from .obj")
        .required();
    command.option("--keep", lods ? "SHARES" : "SHARE", arguments->keep,
                   lods ? "The share of the triangles at each level; default 1/2,1/5,1/12"
                        : "The share of each mesh's triangles to keep, such as 0.25");
    command.option("--max-error", "DISTANCE", arguments->max_error,
                   "How far the surface may move, in the mesh's own units");
    command.flag("--lock-borders", arguments->settings.lock_borders,
                 "Keep open borders as they are, so that neighbours still meet");
    command.flag("--ignore-seams", arguments->settings.ignore_seams, "Let triangles cross UV and colour seams");
    command.flag("--json", arguments->json, "Print the result as JSON");
    add_load_options(command, arguments->load);
    command.action([arguments, lods] { run_rewrite(*arguments, lods); });
}

} // namespace

void add_rewrite_commands(Command program) {
    add_rewrite_command(program.subcommand("simplify", "Write a copy of a file with fewer triangles"), false);
    add_rewrite_command(program.subcommand("lods", "Write a copy of a file with _LOD0 to _LOD3 children"), true);
}

} // namespace visc::tools
