#include "import/png_size.h"

#include <zlib.h>

#include <memory>
#include <new>
#include <vector>

#include "import/bytes.h"
#include "rekindle/error.h"

namespace rekindle {
namespace {

/// The deflate stream that the IDAT chunks hold between them, without zlib's header.
std::string png_stream(std::string_view contents) {
    constexpr size_t signature = 8;
    constexpr size_t framing = 12;  // a chunk's length, type and checksum
    size_t zlib_header = 2;
    std::string stream;
    for (size_t at = signature; at + framing <= contents.size();) {
        const size_t size = load_number<uint32_t>(&contents[at], std::endian::big);
        const std::string_view type = contents.substr(at + 4, 4);
        if (type == "IEND") break;
        if (type == "CgBI") zlib_header = 0;  // Apple's variant has none
        if (type == "IDAT") stream += contents.substr(at + 8, size);
        at += framing + size;
    }
    return stream.erase(0, zlib_header);
}

}  // namespace

void check_png_data_size(const std::filesystem::path& file, std::string_view contents,
                         uint64_t width, uint64_t height) {
    // Eight bytes a pixel, the filters' bytes, and the padding that some writers leave.
    const uint64_t most = height * (8 * width + 2) + (1 << 20);
    constexpr uint64_t best_deflate_ratio = 1032;
    if (contents.size() * best_deflate_ratio <= most) return;

    std::string packed = png_stream(contents);
    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = uInt(packed.size());
    std::vector<Bytef> scratch(size_t{1} << 18);
    for (int status = Z_OK; status == Z_OK;) {
        stream.next_out = scratch.data();
        stream.avail_out = uInt(scratch.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (status == Z_DATA_ERROR) throw InputError(file, "the PNG's compressed data is damaged");
        if (stream.total_out > most) {
            throw InputError(file, "the PNG holds far more data than its " + std::to_string(width) +
                                       "x" + std::to_string(height) + " pixels need");
        }
    }
}

}  // namespace rekindle
