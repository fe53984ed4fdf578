#include "import/pbrt/parser.h"

#include <algorithm>

#include "import/limits.h"
#include "import/pbrt/transforms.h"

namespace rekindle::pbrt {
namespace {

ColourSpace colour_space_named(const std::string& name, const Place& place) {
    constexpr std::array<std::string_view, 4> names{"srgb", "dci-p3", "rec2020", "aces2065-1"};
    const auto index = size_t(std::ranges::find(names, lower_case(name)) - names.begin());
    if (index == names.size()) {
        place.fail(in_quotes(name) + " is not one of the colour spaces " + comma_list(names));
    }
    return ColourSpace(index);
}

}  // namespace

Document Parser::read() {
    const Place whole{builder_.scene.file};
    read_file(whole.file, whole);
    if (!in_world_)
        whole.fail("there is no WorldBegin, so the file is cut short or is not a scene");
    if (!blocks_.empty()) {
        blocks_.back().place.fail("this block has no " + blocks_.back().kind +
                                  "End; is the file cut short?");
    }
    for (const Object& object : document_.objects) {
        if (object.defined || !object.first_use) continue;
        object.first_use->fail("no object is named " + in_quotes(object.name));
    }
    return std::move(document_);
}

void Parser::read_file(const std::filesystem::path& file, const Place& from) {
    Tokens tokens(file);
    const std::filesystem::path real = std::filesystem::canonical(file);
    if (std::ranges::find(open_files_, real) != open_files_.end()) {
        from.fail(in_quotes(file.filename().string()) + " includes itself");
    }
    if (seen_files_.insert(real).second) {
        document_.bytes += tokens.size();
    } else {
        repeated_bytes_ += std::max<uint64_t>(tokens.size(), 4096);
        limits::repeated_include_bytes.check(repeated_bytes_, from);
    }
    open_files_.push_back(real);
    limits::nesting.check(open_files_.size(), from);
    while (!tokens.at_end()) {
        place_ = tokens.place();
        const std::string keyword(tokens.word());
        if (const auto moved = read_transform(keyword, tokens, state_.transform)) {
            if (state_.moves_start) state_.transform = *moved;
        } else if (!read_structure(keyword, tokens) && !read_content(keyword, tokens) &&
                   !read_state(keyword, tokens) && !read_definition(keyword, tokens) &&
                   !read_option(keyword, tokens)) {
            place_.fail(in_quotes(keyword) + " is not a statement of pbrt");
        }
    }
    open_files_.pop_back();
}

bool Parser::read_structure(const std::string& keyword, Tokens& tokens) {
    if (keyword == "Include" || keyword == "Import") {
        const State before = state_;
        read_file(require_file("the file", tokens.string(), place_, builder_), Place(place_));
        if (keyword == "Import") state_ = before;
    } else if (keyword == "WorldBegin") {
        if (in_world_) place_.fail("there is a WorldBegin before this one");
        in_world_ = true;
        state_.moves_start = true;
        spaces_["world"] = state_.transform = {};
    } else if (keyword == "WorldEnd") {
        document_.is_version_3 = true;
        blocks_.clear();  // that version lets them stay open
    } else if (is_one_of(keyword, {"AttributeBegin", "TransformBegin", "ObjectBegin"})) {
        blocks_.push_back({keyword.substr(0, keyword.find("Begin")), place_, state_});
        if (keyword != "ObjectBegin") return true;
        if (state_.object) place_.fail("an object cannot be defined inside another");
        state_.object = object_named(tokens.string());
        Object& object = document_.objects[*state_.object];
        if (object.defined) place_.fail("an object is already named " + in_quotes(object.name));
        object.defined = true;
    } else if (is_one_of(keyword, {"AttributeEnd", "TransformEnd", "ObjectEnd"})) {
        end_block(keyword.substr(0, keyword.find("End")));
    } else {
        return false;
    }
    return true;
}

void Parser::end_block(const std::string& kind) {
    if (blocks_.empty() || blocks_.back().kind != kind) {
        place_.fail(kind + "End has no " + kind + "Begin to match");
    }
    State& outside = blocks_.back().outside;
    state_.transform = outside.transform;
    state_.moves_start = outside.moves_start;
    if (kind != "Transform") state_ = std::move(outside);
    blocks_.pop_back();
}

bool Parser::read_state(const std::string& keyword, Tokens& tokens) {
    if (keyword == "Material" || keyword == "NamedMaterial") {
        state_.material = &add({keyword, tokens.string()}, tokens);
    } else if (keyword == "AreaLightSource") {
        state_.light = &add({keyword, tokens.string()}, tokens);
    } else if (keyword == "ReverseOrientation") {
        state_.reversed = !state_.reversed;
    } else if (keyword == "ColorSpace") {
        state_.colour_space = colour_space_named(tokens.string(), place_);
    } else if (keyword == "Attribute") {
        add_defaults(tokens);
    } else if (keyword == "CoordinateSystem") {
        spaces_[tokens.string()] = state_.transform;
    } else if (keyword == "CoordSysTransform") {
        const std::string name = tokens.string();
        if (spaces_.contains(name)) {
            state_.transform = spaces_[name];
        } else {
            builder_.warn(place_, "no coordinate system is named " + in_quotes(name));
        }
    } else if (keyword == "ActiveTransform") {
        const std::string_view time = tokens.word();
        if (!is_one_of(time, {"All", "StartTime", "EndTime"})) {
            place_.fail("ActiveTransform takes All, StartTime or EndTime");
        }
        state_.moves_start = time != "EndTime";
        if (time != "All") builder_.warn(place_, "motion is ignored; all stays where it starts");
    } else if (keyword == "MediumInterface") {
        const std::string inside = tokens.string();
        state_.media = &document_.interfaces.emplace_back(
            MediumNames{inside, tokens.at_string() ? tokens.string() : inside});
    } else {
        return false;
    }
    return true;
}

void Parser::add_defaults(Tokens& tokens) {
    static const std::map<std::string, std::string> keywords{{"shape", "Shape"},
                                                             {"light", "LightSource"},
                                                             {"material", "Material"},
                                                             {"texture", "Texture"},
                                                             {"medium", "MakeNamedMedium"}};
    const auto target = keywords.find(tokens.string());
    if (target == keywords.end()) {
        place_.fail("Attribute takes shape, light, material, texture or medium");
    }
    limits::attributes.check(++state_.default_count, place_);
    const Statement& defaults = add({target->second}, tokens);
    state_.defaults[target->second] = &defaults;
}

bool Parser::read_option(const std::string& keyword, Tokens& tokens) {
    if (keyword == "TransformTimes") {
        tokens.number();
        tokens.number();
    } else if (keyword == "Option") {
        const Statement& option = add({keyword}, tokens);
        option.ignore({"seed", "rendercoordsys", "wavefront", "pixelstats",
                       "disabletexturefiltering", "msereferenceimage", "msereferenceout",
                       "disablewavelengthjitter"});
        option.warn_of_unused(builder_);
    } else if (is_one_of(keyword, {"Camera", "Film", "Sampler", "PixelFilter", "Integrator",
                                   "Accelerator"})) {
        if (in_world_) place_.fail(keyword + " must stand before WorldBegin");
        const Statement& option = add({keyword, tokens.string()}, tokens);
        document_.options[keyword] = &option;
        if (keyword == "Camera") spaces_["camera"] = inverse(state_.transform, place_);
        if (keyword == "Camera" && state_.media != nullptr)
            document_.camera_medium = state_.media->outside;
        if (keyword == "Film" && option.type == "image") document_.is_version_3 = true;
    } else {
        return false;
    }
    return true;
}

bool Parser::read_definition(const std::string& keyword, Tokens& tokens) {
    if (keyword == "Texture") {
        const std::string name = tokens.string();
        const std::string kind = tokens.string();
        if (!is_one_of(kind, {"float", "spectrum", "color", "rgb"})) {
            place_.fail("a texture is \"float\" or \"spectrum\", not " + in_quotes(kind));
        }
        Definitions& all = kind == "float" ? document_.number_textures : document_.colour_textures;
        all.add(add({keyword, tokens.string(), name}, tokens));
    } else if (keyword == "MakeNamedMaterial") {
        Statement& material = add({"Material", "", tokens.string()}, tokens);
        if (!material.has("type")) place_.fail("a named material needs a \"string type\"");
        material.type = material.text("type");
        document_.materials.add(material);
    } else if (keyword == "MakeNamedMedium") {
        Statement& medium = add({keyword, "", tokens.string()}, tokens);
        if (!medium.has("type")) place_.fail("a named medium needs a \"string type\"");
        medium.type = medium.text("type");
        document_.media.add(medium);
    } else {
        return false;
    }
    return true;
}

bool Parser::read_content(const std::string& keyword, Tokens& tokens) {
    if (!is_one_of(keyword, {"Shape", "LightSource", "ObjectInstance"})) return false;
    if (!in_world_) place_.fail(keyword + " must follow WorldBegin; is this only part of a scene?");
    const std::string name = tokens.string();
    if (keyword == "Shape") {
        document_.shapes.push_back({&add({keyword, name}, tokens), state_.material, state_.light,
                                    state_.reversed, state_.object, state_.media});
    } else if (keyword == "LightSource") {
        document_.lights.push_back(&add({keyword, name}, tokens));
    } else {
        if (state_.object) place_.fail("an object cannot hold an instance");
        require_invertible(state_.transform, place_);
        const GroupId id = object_named(name);
        if (!document_.objects[id].first_use) document_.objects[id].first_use = place_;
        document_.instances.push_back({id, state_.transform});
        limits::instances.check(document_.instances.size(), place_);
    }
    return true;
}

Statement& Parser::add(Statement statement, Tokens& tokens) {
    statement.place = place_;
    statement.order = document_.statements.size();
    statement.transform = state_.transform;
    statement.colour_space = state_.colour_space;
    statement.arguments = read_arguments(tokens);
    const bool is_area_light = statement.keyword == "AreaLightSource";
    const auto defaults = state_.defaults.find(is_area_light ? "LightSource" : statement.keyword);
    if (defaults != state_.defaults.end()) statement.defaults = defaults->second;
    return document_.statements.emplace_back(std::move(statement));
}

GroupId Parser::object_named(const std::string& name) {
    const auto [entry, is_new] = objects_.try_emplace(name, GroupId(objects_.size()));
    if (is_new) document_.objects.push_back({name});
    return entry->second;
}

}  // namespace rekindle::pbrt
