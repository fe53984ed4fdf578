#include "import/mitsuba/serialized.h"

#include <fmt/core.h>
#include <zlib.h>

#include <utility>

#include "import/bytes.h"
#include "import/limits.h"
#include "import/mesh_edits.h"

namespace rekindle::mitsuba {
namespace {

constexpr std::string_view signature = "\x1C\x04";
constexpr size_t header_bytes = 4;
constexpr uint64_t greatest_compression = 1032;  // of DEFLATE

enum Flag : uint16_t { HasNormals = 0x1, HasUvs = 0x2, HasColours = 0x8, HasDoubles = 0x2000 };

/// The numbers in one mesh's zlib stream.
class Inflater {
public:
    Inflater(const std::filesystem::path& file, uint32_t shape_index, std::string_view input)
        : place_{file}, shape_index_(shape_index), input_(input) {
        if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
    }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&stream_); }

    template <typename Number>
    Number next() {
        while (output_.size() - position_ < sizeof(Number)) {
            if (ended_) fail("the data end before the counts are reached");
            refill();
        }
        position_ += sizeof(Number);
        return load_number<Number>(&output_[position_ - sizeof(Number)]);
    }

    /// zlib tests its checksum only at the end of the stream.
    void finish() {
        if (!ended_) refill();
        if (!ended_) fail("there are more data than the counts say");
    }

    [[noreturn]] void fail(const std::string& cause) const {
        place_.fail(fmt::format("shape {}: {}", shape_index_, cause));
    }

private:
    void refill() {
        constexpr size_t step = 1 << 16;
        output_.erase(0, std::exchange(position_, 0));
        const size_t kept = output_.size();
        output_.resize(kept + step);
        stream_.next_in = reinterpret_cast<const Bytef*>(input_.data()) + stream_.total_in;
        stream_.avail_in = uInt(std::min(input_.size() - stream_.total_in, size_t(1) << 30));
        stream_.next_out = reinterpret_cast<Bytef*>(&output_[kept]);
        stream_.avail_out = step;
        const int status = inflate(&stream_, Z_NO_FLUSH);
        output_.resize(output_.size() - stream_.avail_out);
        ended_ = status == Z_STREAM_END;
        if (status == Z_BUF_ERROR) fail("the file ends within it; is it truncated?");
        if (status != Z_OK && !ended_) fail("its compressed data are damaged");
    }

    Place place_;
    uint32_t shape_index_;
    std::string_view input_;
    z_stream stream_{};
    std::string output_;
    size_t position_ = 0;
    bool ended_ = false;
};

/// The file ends with the offset of each mesh, and then their number.
size_t offset_of(const Place& place, std::string_view bytes, int version, uint32_t shape_index) {
    if (shape_index == 0) return 0;
    const size_t width = version == 4 ? 8 : 4;
    const size_t table_end = bytes.size() - 4;
    const auto count = load_number<uint32_t>(&bytes[table_end]);
    const std::string damaged = "the table of shapes at its end is damaged; is it truncated?";
    if (count == 0 || count > table_end / width) place.fail(damaged);
    if (shape_index >= count) {
        place.fail(
            fmt::format("shape_index is {}, but its shapes are 0 to {}", shape_index, count - 1));
    }
    const char* entry = &bytes[table_end - width * (count - shape_index)];
    const size_t offset = width == 8 ? load_number<uint64_t>(entry) : load_number<uint32_t>(entry);
    if (offset > bytes.size() - header_bytes || !bytes.substr(offset).starts_with(signature)) {
        place.fail(damaged);
    }
    return offset;
}

/// Returns how many numbers were not finite. A normal's become NaN, and others 0.
uint64_t read_vertices(Inflater& data, uint32_t flags, uint64_t count, Mesh& mesh) {
    uint64_t flaws = 0;
    const auto read = [&](auto& values, std::optional<double> stand_in, auto make) {
        for (uint64_t i = 0; i < count; ++i) {
            values.push_back(make([&] {
                const double x =
                    (flags & HasDoubles) != 0 ? data.next<double>() : data.next<float>();
                if (std::abs(x) <= std::numeric_limits<float>::max()) return x;
                if (!stand_in) data.fail(fmt::format("the position of vertex {} is not finite", i));
                ++flaws;
                return *stand_in;
            }));
        }
    };
    const auto precise = [](auto next) { return Vec3d{next(), next(), next()}; };
    const auto triple = [&](auto next) { return to_float(precise(next)); };
    const auto pair = [](auto next) { return Vec2{float(next()), float(next())}; };
    read(mesh.positions, std::nullopt, precise);
    if ((flags & HasNormals) != 0) read(mesh.normals, std::nan(""), triple);
    if ((flags & HasUvs) != 0) read(mesh.uvs, 0, pair);
    if ((flags & HasColours) != 0) read(mesh.colours, 0, triple);
    for (Rgb& colour : mesh.colours) colour = min(max(colour, splat(0)), splat(1));
    return flaws;
}

}  // namespace

Mesh decode_serialized(const std::filesystem::path& file, std::string_view bytes,
                       uint32_t shape_index, std::vector<Warning>& warnings) {
    const Place place{file};
    if (bytes.size() < header_bytes || !bytes.starts_with(signature)) {
        place.fail("this is not a serialized mesh, whose first bytes are 1C 04");
    }
    const int version = load_number<uint16_t>(&bytes[2]);
    if (version != 3 && version != 4) {
        place.fail(fmt::format("its version is {}; Rekindle reads 3 and 4", version));
    }
    bytes.remove_prefix(offset_of(place, bytes, version, shape_index) + header_bytes);

    Inflater data(file, shape_index, bytes);
    const auto flags = data.next<uint32_t>();
    for (bool in_name = version == 4; in_name;) in_name = data.next<char>() != 0;
    const auto vertices = data.next<uint64_t>();
    const auto triangles = data.next<uint64_t>();
    limits::vertices.check(vertices, place);
    limits::triangles.check(triangles, place);
    if (12 * (vertices + triangles) > greatest_compression * bytes.size()) {
        data.fail(fmt::format("the file is too short for {} vertices and {} triangles", vertices,
                              triangles));
    }

    Mesh mesh;
    if (read_vertices(data, flags, vertices, mesh) > 0) {
        warnings.push_back({place, "normals, colours or uv that are not finite were replaced"});
    }
    for (uint64_t i = 0; i < triangles; ++i) {
        for (uint32_t& corner : mesh.triangles.emplace_back()) {
            corner = data.next<uint32_t>();
            if (corner >= vertices) {
                data.fail(fmt::format("triangle {} has the index {}, but there are {} vertices", i,
                                      corner, vertices));
            }
        }
    }
    data.finish();
    mend_normals(mesh);
    return mesh;
}

}  // namespace rekindle::mitsuba
