#include "import/pbrt/document.h"

#include <algorithm>

#include "import/pbrt/parser.h"

namespace rekindle::pbrt {

const Statement* Definitions::find(const std::string& name, const Statement& user) const {
    const auto entry = by_name_.find(name);
    if (entry == by_name_.end()) return nullptr;
    const std::vector<const Statement*>& all = entry->second;
    const auto later = std::ranges::lower_bound(all, user.order, {}, &Statement::order);
    return later == all.begin() ? *later : *(later - 1);
}

const Statement& Document::option(const std::string& keyword) const {
    static const Statement none{};
    const auto entry = options.find(keyword);
    return entry == options.end() ? none : *entry->second;
}

Document read_document(SceneBuilder& builder) { return Parser(builder).read(); }

Folders search_path(const Place& place, const SceneBuilder& builder) {
    return {builder.scene.file.parent_path(), place.file.parent_path()};
}

std::filesystem::path require_file(const std::string& what, const std::string& name,
                                   const Place& place, SceneBuilder& builder) {
    const Folders folders = search_path(place, builder);
    const auto file = builder.find(name, folders);
    if (!file) place.fail(what + " " + not_found(name, folders));
    return *file;
}

}  // namespace rekindle::pbrt
