#pragma once
#include <map>
#include <string>
namespace rekindle {
std::map<std::string, float>& knobs();
inline float knob(const char* name, float value) { return knobs().emplace(name, value).first->second; }
}
