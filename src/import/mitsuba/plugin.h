// Typed access to a plugin's properties. Each one that is asked for is marked as used, so that
// the rest can be reported. A value of the wrong type or out of range is an `InputError`.
#pragma once

#include "import/mitsuba/document.h"
#include "import/text.h"

namespace rekindle::mitsuba {

class Plugin {
public:
    explicit Plugin(Element& element);

    Element& element() const { return *element_; }
    std::string_view type() const { return element_->get("type"); }
    /// Such as `the bsdf "diffuse"`.
    std::string description() const;

    bool has(std::string_view name) const;
    /// The property of this name, with a reference followed, or null.
    Element* take(std::string_view name) const;
    /// The nested or referenced plugins with this tag, in order.
    std::vector<Element*> take_all(std::string_view tag) const;
    /// Likewise where there may be at most one. Null if there is none.
    Element* take_one(std::string_view tag) const;
    /// Accepts properties that cannot change the converged image.
    void ignore(Words names) const;
    /// Accepts the properties that have not been asked for, and returns their names in quotes.
    std::vector<std::string> ignore_rest() const;

    std::optional<double> number(std::string_view name) const;
    std::optional<double> positive(std::string_view name) const;
    std::optional<double> non_negative(std::string_view name) const;
    std::optional<int> integer(std::string_view name, int least) const;
    std::optional<bool> flag(std::string_view name) const;
    std::optional<std::string_view> text(std::string_view name) const;
    /// The position of a string among `choices`, in any letter case. By default the first.
    size_t choice(std::string_view name, Words choices) const;
    std::optional<Vec3d> vector(std::string_view name) const;

    /// Throws, at the property's line if it has one. The message starts with its name.
    [[noreturn]] void fail(std::string_view name, const std::string& cause) const;
    /// Throws if both are given.
    void allow_only_one(std::string_view first, std::string_view second) const;
    [[noreturn]] void fail_unsupported(std::string_view supported) const;

private:
    Element* find(std::string_view name) const;
    const Element* take_as(std::string_view name, Words tags) const;

    Element* element_;
};

/// The x, y and z of an element, or its `value` of one or three numbers.
Vec3d read_vector(const Element& element, double fallback);

/// Warns of every property that no plugin asked for.
void warn_of_unused(Document& document, SceneBuilder& builder);

}  // namespace rekindle::mitsuba
