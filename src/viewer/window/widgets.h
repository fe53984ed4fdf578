// Rows of the control panel: a label, a control and its tooltip. Each returns whether it was
// edited.
#pragma once

#include <span>
#include <string>

#include "rekindle/geometry.h"

namespace rekindle::viewer::widget {

void heading(const char* text);
void remark(const std::string& text);

/// `shown` stands in the closed list, and may be none of the names.
bool choice(const char* label, const char* help, std::span<const std::string_view> names,
            std::string_view shown, size_t& index);

template <class Enum>
bool choice(const char* label, const char* help, std::span<const std::string_view> names,
            Enum& value) {
    auto index = size_t(value);
    const bool edited = choice(label, help, names, names[index], index);
    value = Enum(index);
    return edited;
}

/// `shown` stands in place of the number.
bool whole_slider(const char* label, const char* help, int& value, int low, int high,
                  const std::string& shown);
/// `format` is printf's, and the value is rounded to it.
bool slider(const char* label, const char* help, float& value, float low, float high,
            const char* format, bool logarithmic = false);
/// The colour is linear, and is shown as a screen would show it.
bool colour(const char* label, const char* help, Rgb& value);
bool check(const char* label, const char* help, bool& value);
/// Returns whether Enter was pressed in it.
bool text(const char* label, const char* help, std::string& value);

}  // namespace rekindle::viewer::widget
