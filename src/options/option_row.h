// A row of the table of options, and how one is made from a member and its type.
#pragma once

#include <cmath>
#include <variant>

#include "options/values.h"

namespace rekindle {

/// How an option enters the identity that checkpoints store, under the name "--its-name".
enum class Identifies : uint8_t {
    Never,
    UnlessDefault,  ///< the way for every new option, so that earlier checkpoints still resume
    Always,
    Indirectly,  ///< render/identity.cpp adds what it leads to, such as the camera's position
};

/// What a report says of an option. The first kind is JSON's null.
using ReportValue = std::variant<std::monostate, bool, int64_t, double, std::string>;

struct OptionRow : OptionInfo {
    std::function<void(RenderRequest&, std::string_view)> read;
    std::function<std::vector<std::string>(const RenderRequest&)> write;
    std::function<ReportValue(const RenderRequest&)> report = {};
    Identifies identifies = Identifies::Never;
    std::string report_key = {};  ///< within a report's "settings", if it stands there

    OptionRow& identity(Identifies how = Identifies::UnlessDefault) {
        identifies = how;
        in_identity = true;
        return *this;
    }
    OptionRow& reported(const std::string& key = "") {
        report_key = key.empty() ? name : key;
        return *this;
    }
    /// Says in the help what holds without it.
    OptionRow& otherwise(const std::string& text) {
        help += " (" + text + ")";
        return *this;
    }
};

const std::vector<OptionRow>& option_rows();

/// The part of a request that has this member.
template <class Member, class Owner, class Request>
auto& member_of(Request& request, Member Owner::* member) {
    if constexpr (std::is_same_v<Owner, LoadOptions>) {
        return request.load.*member;
    } else if constexpr (std::is_same_v<Owner, DeviceOptions>) {
        return request.device.*member;
    } else if constexpr (std::is_same_v<Owner, ViewOptions>) {
        return request.views.*member;
    } else if constexpr (std::is_same_v<Owner, DatasetOptions>) {
        return request.dataset.*member;
    } else {
        return request.options.*member;
    }
}

/// An infinite limit is null.
template <class T>
ReportValue report_value(const ValueType<T>& type, const T& value) {
    if constexpr (std::is_same_v<T, bool>) {
        return value;
    } else if constexpr (std::is_integral_v<T>) {
        return int64_t{value};
    } else if constexpr (std::is_floating_point_v<T>) {
        return std::isfinite(value) ? ReportValue(double{value}) : ReportValue();
    } else {
        return type.text(value);
    }
}

/// `member` is a `T` or an optional one. Its initializer is the option's default.
template <class Member, class Owner, class T>
OptionRow option(const std::string& name, OptionGroup group, Member Owner::* member,
                 const ValueType<T>& type, const std::string& help) {
    const auto get = [member](const RenderRequest& request) -> std::optional<T> {
        return member_of(request, member);
    };
    return {{name, group, type.placeholder, help},
            [member, type](RenderRequest& request, std::string_view text) {
                member_of(request, member) = type.parse(text);
            },
            [get, type](const RenderRequest& request) {
                const std::optional<T> value = get(request);
                return value ? std::vector{type.text(*value)} : std::vector<std::string>();
            },
            [get, type](const RenderRequest& request) {
                const std::optional<T> value = get(request);
                return value ? report_value(type, *value) : ReportValue();
            }};
}

// The rows whose values are not one member.
OptionRow defines_option();
OptionRow tone_map_option();
OptionRow exposure_option();
OptionRow layers_option();
OptionRow denoiser_option();

}  // namespace rekindle
