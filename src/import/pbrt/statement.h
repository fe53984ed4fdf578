// A statement with typed arguments, such as: Shape "sphere" "float radius" [2]
#pragma once

#include <span>

#include "import/pbrt/tokens.h"
#include "import/text.h"

namespace rekindle::pbrt {

enum class ColourSpace : uint8_t { Srgb, DciP3, Rec2020, Aces };

struct Argument {
    std::string type, name;
    std::vector<double> numbers = {};
    std::vector<std::string> words = {};  ///< if it has no numbers
    mutable bool used = false;
};

/// Reads arguments up to the next statement.
std::vector<Argument> read_arguments(Tokens& tokens);

/// Asking for an argument marks it as used. One of the wrong kind throws an `InputError`.
struct Statement {
    std::string keyword;
    std::string type = {};
    std::string name = {};  ///< of a texture or a named material
    Place place = {};
    size_t order = 0;  ///< its position among all statements
    Transform transform = {};
    ColourSpace colour_space = ColourSpace::Srgb;
    std::vector<Argument> arguments = {};
    const Statement* defaults = nullptr;  ///< the latest `Attribute` for its kind

    const Argument* find(std::string_view key) const;
    bool has(std::string_view key) const { return find(key) != nullptr; }

    /// None if it is absent, and otherwise a multiple of `group` numbers.
    std::span<const double> numbers(std::string_view key, size_t group) const;
    /// None if it is absent, and otherwise just that many.
    std::span<const double> exactly(std::string_view key, size_t count) const;
    double number(std::string_view key, double fallback) const;
    double positive(std::string_view key, double fallback) const;
    double non_negative(std::string_view key, double fallback) const;
    int integer(std::string_view key, int least, int fallback) const;
    Vec3d point(std::string_view key, Vec3d fallback) const;
    std::string text(std::string_view key, std::string_view fallback = "") const;
    bool flag(std::string_view key, bool fallback) const;

    /// For arguments that cannot change the converged image, or that another warning covers.
    void ignore(Words keys) const;
    void ignore_rest() const;
    void warn_of_unused(SceneBuilder& builder) const;

    /// As in: Shape "sphere"
    std::string description() const { return keyword + " " + in_quotes(type); }
    [[noreturn]] void fail(std::string_view key, const std::string& cause) const;
    [[noreturn]] void fail_unsupported(const std::string& supported) const;
};

}  // namespace rekindle::pbrt
