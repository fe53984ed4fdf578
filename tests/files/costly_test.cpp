// A small file cannot make the program take much memory.
#include <ImfChannelList.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <sys/resource.h>
#include <zlib.h>

#include "files/files_test.h"

namespace rekindle::test {
namespace {

class Costly : public FilesTest {
protected:
    /// The file is refused for this cause, within 512 MiB.
    void expect_refusal(const std::string& contents, const std::string& cause) const {
        write("image", contents);
        rlimit before{};
        ::getrlimit(RLIMIT_DATA, &before);
#ifndef REKINDLE_SANITIZE  // AddressSanitizer reserves terabytes
        const rlimit capped{std::min(rlim_t{512} << 20, before.rlim_max), before.rlim_max};
        ASSERT_EQ(::setrlimit(RLIMIT_DATA, &capped), 0);
#endif
        const Outcome outcome = run("diff image image");
        ::setrlimit(RLIMIT_DATA, &before);
        EXPECT_EQ(outcome.code, 3) << outcome.err;
        EXPECT_NE(outcome.err.find(cause), std::string::npos) << outcome.err;
    }

    /// The header of 16,384² pixels, and a table of offsets that lead past the file's end.
    std::string hollow_exr(Imf::Compression compression, size_t rows_in_chunk) const {
        constexpr int side = 16384;
        Imf::Header header(side, side);
        header.compression() = compression;
        for (const char* name : {"R", "G", "B"}) header.channels().insert(name, Imf::Channel());
        {
            const Imf::OutputFile file(path("empty.exr").c_str(), header);
        }
        std::string bytes = read("empty.exr");
        const size_t table = side / rows_in_chunk * 8;
        return bytes.replace(bytes.size() - table, table,
                             repeated({"\0\0\0\1\0\0\0\0", 8}, table / 8));
    }

    /// A grey 1 × 1 PNG whose data unpacks to so many mebibytes of zeros.
    static std::string padded_png(size_t mebibytes) {
        std::vector<Bytef> zeros(1 << 20);
        std::string piece(1 << 16, '\0');
        z_stream stream{};
        deflateInit2(&stream, 9, Z_DEFLATED, -MAX_WBITS, 8, Z_RLE);
        stream.next_in = zeros.data();
        stream.avail_in = uInt(zeros.size());
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = uInt(piece.size());
        deflate(&stream, Z_FULL_FLUSH);  // after which the piece may be repeated
        piece.resize(stream.total_out);
        deflateEnd(&stream);

        const std::string last_block{"\3\0____", 6};
        const std::string data = "\x78\1" + repeated(piece, mebibytes) + last_block;
        const size_t size = data.size();
        std::string file = png(1, 1, 8, 0, "");
        const size_t start = file.find("IDAT") - 4;
        return file.replace(
            start, file.find("IEND") - 8 - start,
            std::string{char(size >> 24), char(size >> 16), char(size >> 8), char(size)} + "IDAT" +
                data);
    }
};

TEST_F(Costly, AnExrWithNoPixels) {
    expect_refusal(hollow_exr(Imf::ZIP_COMPRESSION, 16), "claims too many pixels");
    // This compression could pack all the pixels into so few bytes.
    expect_refusal(hollow_exr(Imf::DWAA_COMPRESSION, 32), "not a usable EXR image");
}

TEST_F(Costly, AnHdrWithNoPixels) {
    expect_refusal(
        "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 16384\n" + std::string(40'000, '\1'),
        "claims too many pixels");
}

TEST_F(Costly, APngWithFarMoreDataThanPixels) {
    expect_refusal(padded_png(1000), "far more data than its 1x1 pixels need");
    write("padded.png", padded_png(1));
    EXPECT_EQ(run("diff padded.png padded.png").code, 0);
}

}  // namespace
}  // namespace rekindle::test
