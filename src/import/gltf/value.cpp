#include "import/gltf/value.h"

#include <nlohmann/json.hpp>

namespace rekindle::gltf {

Value Value::operator[](std::string_view name) const {
    if (json_ == nullptr) return {};
    const auto& properties = json_->get_ref<const nlohmann::json::object_t&>();
    const auto found = properties.find(name);
    return found != properties.end() ? Value(found->second) : Value();
}

Value Value::operator[](int index) const {
    return index >= 0 && index < size() ? Value((*json_)[size_t(index)]) : Value();
}

std::vector<std::string> Value::names() const {
    std::vector<std::string> all;
    if (json_ == nullptr) return all;
    for (const auto& entry : json_->get_ref<const nlohmann::json::object_t&>())
        all.push_back(entry.first);
    return all;
}

int Value::size() const { return json_ != nullptr ? int(json_->size()) : 0; }

std::vector<Value> Value::entries() const {
    std::vector<Value> all(size());
    for (int i = 0; i < size(); ++i) all[i] = (*this)[i];
    return all;
}

std::vector<double> Value::numbers() const {
    std::vector<double> all(size());
    for (int i = 0; i < size(); ++i) all[i] = (*this)[i].number();
    return all;
}

std::vector<int> Value::indices() const {
    std::vector<int> all(size());
    for (int i = 0; i < size(); ++i) all[i] = (*this)[i].index();
    return all;
}

double Value::number(double fallback) const {
    return json_ != nullptr ? json_->get<double>() : fallback;
}

bool Value::flag() const { return json_ != nullptr && json_->get<bool>(); }

std::string_view Value::text(std::string_view fallback) const {
    return json_ != nullptr ? std::string_view(json_->get_ref<const std::string&>()) : fallback;
}

}  // namespace rekindle::gltf
