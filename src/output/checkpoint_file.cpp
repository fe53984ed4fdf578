#include "output/checkpoint_file.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>
#include <utility>

#include "film/packed.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

namespace fs = std::filesystem;

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view signature = "REKINDLE";
constexpr size_t word = sizeof(uint64_t);
constexpr size_t length_offset = 2 * word;

uint64_t checksum(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

struct Writer {
    std::string bytes{signature};

    void number(uint64_t value) { bytes.append(reinterpret_cast<const char*>(&value), word); }
    void real(std::optional<double> value) { number(std::bit_cast<uint64_t>(value.value_or(-1))); }
    void text(std::string_view value) {
        number(value.size());
        bytes += value;
    }
    void array(std::span<const uint32_t> values) {
        text(values.empty() ? "" : pack(std::vector<uint64_t>(values.begin(), values.end())));
    }
};

/// Trusts nothing, so that even a file with a good checksum cannot lead a kernel astray.
struct Parser {
    const fs::path& file;
    std::string_view rest;

    void require(bool holds, const std::string& what) const {
        if (!holds) throw InputError(file, "the checkpoint is damaged: " + what);
    }
    std::string_view take(uint64_t size) {
        require(size <= rest.size(), "it is cut short");
        return std::exchange(rest, rest.substr(size)).substr(0, size);
    }
    uint64_t number() {
        uint64_t value = 0;
        std::memcpy(&value, take(word).data(), word);
        return value;
    }
    uint32_t within(uint64_t value, uint32_t low, uint32_t high) const {
        require(value >= low && value <= high, "a number is out of range");
        return uint32_t(value);
    }
    uint32_t count(uint32_t low = 0, uint32_t high = UINT32_MAX) {
        return within(number(), low, high);
    }
    std::optional<double> real() {
        const auto value = std::bit_cast<double>(number());
        return value >= 0 ? std::optional(value) : std::nullopt;
    }
    std::string text() { return std::string(take(number())); }
    std::string packed(size_t size, bool may_be_absent = false) {
        std::string bytes = text();
        require((may_be_absent && bytes.empty()) || is_packed(bytes, size),
                "an array has the wrong size");
        return bytes;
    }
    std::vector<uint32_t> array(size_t size, bool may_be_absent = false) {
        const std::string bytes = packed(size, may_be_absent);
        std::vector<uint64_t> values(bytes.empty() ? 0 : size);
        add_packed(bytes, values);
        for (const uint64_t value : values) within(value, 0, max_samples);
        return {values.begin(), values.end()};
    }
};

/// Checks what every version begins and ends with, and leaves the parser what lies between.
Parser open_frame(const fs::path& file, std::string_view bytes) {
    Parser parser{file, bytes};
    parser.require(parser.take(signature.size()) == signature, "it has no signature");
    if (const uint64_t format = parser.number(); format != checkpoint_format) {
        throw InputError(file, fmt::format("the checkpoint has format version {}, and this release "
                                           "reads {}: it is from a later release, or damaged",
                                           format, checkpoint_format));
    }
    const uint64_t length = parser.number();
    parser.require(
        length == bytes.size(),
        fmt::format("it {}has {} bytes and should have {}",
                    length > bytes.size() ? "is cut short, since it " : "", bytes.size(), length));
    const std::string_view body = parser.take(parser.rest.size() - word);
    parser.require(parser.number() == checksum(bytes.substr(0, bytes.size() - word)),
                   "its checksum is wrong");
    return {file, body};
}

void read_shares(Parser& in, Checkpoint& checkpoint) {
    uint32_t& passes = checkpoint.position.passes;
    for (uint32_t left = in.count(1); left > 0; --left) {
        Share& share = checkpoint.shares.emplace_back();
        share.part.count = in.count(1, max_parts);
        share.part.index = in.count(0, share.part.count - 1);
        share.samples =
            in.count(0, std::min(share.part.share_of(max_samples), max_samples - passes));
        passes += share.samples;
    }
}

void read_film(Parser& in, FilmSums& film, SamplePosition& position) {
    film.tiles = {in.count(1, max_image_side), in.count(1, max_image_side)};
    in.within(film.pixels(), 1, max_film_pixels);
    film.rejected = in.number();
    position.weighed_at = in.count(0, position.passes);
    position.weights = in.array(film.tiles.count(), true);
    film.tile_samples = in.array(film.tiles.count());
    for (std::string& plane : film.planes) plane = in.packed(film.plane_size());
    film.coverage = in.packed(film.pixels(), true);

    const bool even = position.weights.empty();
    bool fits = even == (position.weighed_at == 0);
    uint64_t paths_per_pass = 0;
    for (uint32_t tile = 0; tile < film.tiles.count(); ++tile) {
        const uint64_t weight = even ? 1 : position.weights[tile];
        const uint64_t since = weight * (position.passes - position.weighed_at);
        fits = fits && (even ? film.tile_samples[tile] == since : film.tile_samples[tile] >= since);
        paths_per_pass += weight * film.tiles.pixels_in(tile);
    }
    in.require(fits && paths_per_pass <= film.pixels(), "its sample counts do not agree");
}

}  // namespace

std::string encode_checkpoint(const Checkpoint& checkpoint) {
    Writer out;
    out.number(checkpoint_format);
    out.number(0);  // the length, once that is known

    out.number(checkpoint.estimators.size());
    for (const uint32_t version : checkpoint.estimators) out.number(version);
    out.text(checkpoint.scene_name);
    out.number(checkpoint.seed);
    out.number(checkpoint.identity.size());
    for (const auto& [name, value] : checkpoint.identity) {
        out.text(name);
        out.text(value);
    }
    out.number(checkpoint.shares.size());
    for (const Share& share : checkpoint.shares) {
        for (const uint32_t value : {share.part.count, share.part.index, share.samples}) {
            out.number(value);
        }
    }
    out.number(checkpoint.goal_spp);
    out.real(checkpoint.goal_noise);
    out.real(checkpoint.noise);

    const FilmSums& film = checkpoint.film;
    out.number(film.tiles.width);
    out.number(film.tiles.height);
    out.number(film.rejected);
    out.number(checkpoint.position.weighed_at);
    out.array(checkpoint.position.weights);
    out.array(film.tile_samples);
    size_t size = out.bytes.size() + film.coverage.size() + 2 * word;
    for (const std::string& plane : film.planes) size += word + plane.size();
    out.bytes.reserve(size);
    for (const std::string& plane : film.planes) out.text(plane);
    out.text(film.coverage);

    std::memcpy(&out.bytes[length_offset], &size, word);
    out.number(checksum(out.bytes));
    return std::move(out.bytes);
}

Checkpoint decode_checkpoint(const fs::path& file, std::string_view bytes) {
    Parser in = open_frame(file, bytes);
    Checkpoint checkpoint;
    for (uint32_t left = in.count(1); left > 0; --left) checkpoint.estimators.insert(in.count());
    checkpoint.scene_name = in.text();
    checkpoint.seed = in.count();
    for (uint32_t left = in.count(); left > 0; --left) {
        const std::string name = in.text();
        checkpoint.identity[name] = in.text();
    }
    read_shares(in, checkpoint);
    checkpoint.goal_spp = in.count(0, max_samples);
    checkpoint.goal_noise = in.real();
    checkpoint.noise = in.real();
    read_film(in, checkpoint.film, checkpoint.position);
    in.require(in.rest.empty(), "it has bytes to spare");
    return checkpoint;
}

bool is_checkpoint(const fs::path& file) {
    std::error_code ignored;
    std::string start(signature.size(), '\0');
    return fs::is_regular_file(file, ignored) &&
           std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)) &&
           start == signature;
}

std::string checkpoint_bytes(const fs::path& file) {
    std::error_code error;
    const size_t size = fs::file_size(file, error);
    if (error) throw InputError(file, "cannot be read: " + error.message());
    std::ifstream stream(file, std::ios::binary);
    if (stream && !is_checkpoint(file)) {
        throw InputError(file, size == 0 ? "the file is empty, so it is not a checkpoint"
                                         : "it is not a checkpoint, or its start is damaged");
    }
    std::string bytes(size, '\0');
    if (!stream.read(bytes.data(), std::ssize(bytes))) {
        throw InputError(file, "cannot be read: " + std::generic_category().message(errno));
    }
    return bytes;
}

}  // namespace rekindle
