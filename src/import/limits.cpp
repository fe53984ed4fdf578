#include "import/limits.h"

namespace rekindle {

void Limit::fail(const Place& place) const {
    std::string number = std::to_string(most);
    for (size_t end = number.size(); end > 3; end -= 3) number.insert(end - 3, ",");
    const std::string cause =
        "more than " + number + " " + std::string(what) + ", which is the limit";
    if (place.line == 0) throw LimitError(place.file, cause);
    throw LimitError(place.file, place.line, cause);
}

}  // namespace rekindle
