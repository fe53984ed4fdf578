// The syntax that OBJ and MTL files share.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "import/scene_builder.h"

namespace rekindle {

/// Steps through a file's statements, with continued lines joined and comments removed. ZBrush's
/// `#MRGB` counts as a statement.
class Statements {
public:
    explicit Statements(const std::filesystem::path& file);

    /// Whole statements of the file, and how many lines come before them.
    struct Stretch {
        size_t begin, end;
        size_t lines_before;
    };

    /// The file in stretches of about this many bytes.
    std::vector<Stretch> cut(size_t bytes) const;

    /// That of the current statement alone.
    Stretch current() const { return {start_, position_, place_.line - 1}; }

    /// From now on `next` steps through this stretch. Copies share the text, so each thread may
    /// have its own.
    void select(const Stretch& stretch);

    /// Moves to the next statement. False at the end of the file.
    bool next();

    /// The first word, in lower case.
    std::string_view keyword() const { return keyword_; }

    /// The first word as it is written, for messages.
    std::string_view spelling() const { return spelling_; }

    /// What follows the keyword, up to any `#`.
    std::string_view arguments() const;

    /// What follows the keyword, taken as a name. Since 3ds Max writes `Material #25`, only a `#`
    /// that stands alone starts a comment.
    std::string_view name() const;

    /// Whether the file ends within this statement's line, as one that was cut short does.
    bool is_unfinished() const { return position_ > text_.size(); }

    /// The comments before the first statement, in lower case. Exporters sign their files there.
    std::string heading() const;

    const Place& place() const { return place_; }

private:
    std::string_view read_line();

    std::shared_ptr<const std::string> file_;
    std::string_view text_;
    size_t start_ = 0;
    size_t position_ = 0;
    size_t end_;
    size_t lines_read_ = 0;
    Place place_;
    std::string joined_;
    std::string keyword_;
    std::string_view spelling_;
    std::string_view rest_;
};

/// The cause to give when `word` stands where a number should.
std::string not_a_number(std::string_view word);

}  // namespace rekindle
