// Follows a pbrt file's includes, blocks and transforms, to fill a `Document`.
#pragma once

#include "import/pbrt/document.h"

namespace rekindle::pbrt {

class Parser {
public:
    explicit Parser(SceneBuilder& builder) : builder_(builder) {}

    Document read();

private:
    /// What `AttributeBegin` saves.
    struct State {
        Transform transform;
        bool moves_start = true;  ///< false while transforms apply only to the end of a motion
        bool reversed = false;
        ColourSpace colour_space = ColourSpace::Srgb;
        const Statement* material = nullptr;
        const Statement* light = nullptr;
        const MediumNames* media = nullptr;
        std::optional<GroupId> object;
        std::map<std::string, const Statement*> defaults;  ///< by the keyword that takes them
        size_t default_count = 0;
    };

    struct Block {
        std::string kind;  ///< "Attribute", "Transform" or "Object"
        Place place;
        State outside;
    };

    void read_file(const std::filesystem::path& file, const Place& from);

    // Each of these returns false for a keyword that is not of its kind.
    bool read_structure(const std::string& keyword, Tokens& tokens);
    bool read_state(const std::string& keyword, Tokens& tokens);
    bool read_option(const std::string& keyword, Tokens& tokens);
    bool read_definition(const std::string& keyword, Tokens& tokens);
    bool read_content(const std::string& keyword, Tokens& tokens);

    /// Reads the arguments, and keeps the statement.
    Statement& add(Statement statement, Tokens& tokens);
    void add_defaults(Tokens& tokens);
    void end_block(const std::string& kind);
    GroupId object_named(const std::string& name);

    SceneBuilder& builder_;
    Document document_;
    Place place_;  ///< of the statement that is being read
    State state_;
    std::vector<Block> blocks_;
    bool in_world_ = false;
    std::map<std::string, Transform> spaces_;
    std::map<std::string, GroupId> objects_;
    std::vector<std::filesystem::path> open_files_;
    std::set<std::filesystem::path> seen_files_;
    uint64_t repeated_bytes_ = 0;
};

}  // namespace rekindle::pbrt
