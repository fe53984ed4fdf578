#include "import/png_unpack.h"

#include <fmt/core.h>
#include <zlib.h>

#include <memory>
#include <new>

#include "import/bytes.h"
#include "import/limits.h"

namespace rekindle {
namespace {

struct PngParts {
    std::string_view before_data;  ///< the signature, and the chunks before the first IDAT
    std::string data;              ///< of all the IDAT chunks
    std::string_view end;          ///< from the IEND chunk on; empty if there is none
    size_t zlib_header = 2;        ///< bytes, of which Apple's variant has none
};

PngParts split_png(std::string_view contents) {
    constexpr size_t signature = 8;
    constexpr size_t framing = 12;  // a chunk's length, type and checksum
    PngParts parts;
    parts.data.reserve(contents.size());
    for (size_t at = signature; at + 8 <= contents.size() && parts.end.empty();) {
        const size_t size = load_number<uint32_t>(&contents[at], std::endian::big);
        const std::string_view type = contents.substr(at + 4, 4);
        if (type == "IEND") parts.end = contents.substr(at);
        if (type == "CgBI") parts.zlib_header = 0;
        if (type == "IDAT" && parts.before_data.empty()) parts.before_data = contents.substr(0, at);
        if (type == "IDAT") parts.data += contents.substr(at + 8, size);
        at += framing + size;
    }
    return parts;
}

/// stb looks at no checksum, so this one's is blank.
void add_data_chunk(std::string& png, std::string_view head, std::string_view rest = {}) {
    const size_t size = head.size() + rest.size();
    png += {char(size >> 24), char(size >> 16), char(size >> 8), char(size)};
    png.append("IDAT").append(head).append(rest).append(4, '\0');
}

}  // namespace

std::optional<std::string> unpack_png(const std::filesystem::path& file, std::string_view contents,
                                      uint64_t width, uint64_t height) {
    // Eight bytes a pixel, the filters' bytes, and the padding that some writers leave.
    const uint64_t most = height * (8 * width + 2) + (1 << 20);
    PngParts parts = split_png(contents);
    if (parts.data.size() <= parts.zlib_header) return std::nullopt;

    z_stream stream{};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<Bytef*>(&parts.data[parts.zlib_header]);
    stream.avail_in = uInt(parts.data.size() - parts.zlib_header);

    std::string png(parts.before_data);
    if (parts.zlib_header > 0) add_data_chunk(png, parts.data.substr(0, parts.zlib_header));
    std::string block(UINT16_MAX, '\0');  // the most that deflate stores in one
    int status = Z_OK;
    while (status == Z_OK) {
        stream.next_out = reinterpret_cast<Bytef*>(block.data());
        stream.avail_out = uInt(block.size());
        status = inflate(&stream, Z_NO_FLUSH);
        if (stream.total_out > most) {
            throw LimitError(file, fmt::format("the PNG holds far more data than its {}x{} pixels "
                                               "need",
                                               width, height));
        }
        const size_t size = block.size() - stream.avail_out;
        const std::string head{char(status == Z_STREAM_END), char(size), char(size >> 8),
                               char(~size), char(~size >> 8)};
        add_data_chunk(png, head, std::string_view(block).substr(0, size));
    }
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_DATA_ERROR) throw InputError(file, "the PNG's compressed data is damaged");
    if (status != Z_STREAM_END || parts.end.empty()) return std::nullopt;
    add_data_chunk(png, std::string(4, '\0'));  // in place of zlib's checksum
    png += parts.end;
    return png;
}

}  // namespace rekindle
