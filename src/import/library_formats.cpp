#include "import/library_formats.h"

#include <webp/decode.h>
#ifdef REKINDLE_HAS_KTX
#include <ktx.h>
#endif

#include <fstream>
#include <memory>

#include "import/bytes.h"
#include "import/float_formats.h"
#include "import/limits.h"
#include "import/tiff_file.h"

namespace rekindle {
namespace {

const uint8_t* as_unsigned(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

bool is_ktx2(std::string_view bytes) {
    return bytes.size() >= 28 && bytes.starts_with("\xABKTX 20\xBB");
}

uint64_t checked_pixels(const std::filesystem::path& file, int64_t width, int64_t height) {
    if (width == 0 || height == 0) return 0;
    check_image_size(file, width, height);
    return width * height;
}

StoredPixels decode_webp(const std::filesystem::path& file, std::string_view bytes) {
    StoredPixels image{.channels = 4};
    if (WebPGetInfo(as_unsigned(bytes), bytes.size(), &image.width, &image.height) != 0) {
        check_image_size(file, image.width, image.height);
        const std::unique_ptr<uint8_t, void (*)(void*)> values(
            WebPDecodeRGBA(as_unsigned(bytes), bytes.size(), nullptr, nullptr), WebPFree);
        if (values) {
            image.values =
                std::vector(values.get(), values.get() + size_t{4} * image.width * image.height);
            return image;
        }
    }
    throw InputError(file, "the WebP image is damaged, cut short or animated");
}

#ifdef REKINDLE_HAS_KTX
/// Its largest level, if that is in Basis Universal or in plain bytes.
StoredPixels decode_ktx2(const std::filesystem::path& file, std::string_view bytes) {
    const auto check = [&](ktx_error_code_e code) {
        if (code == KTX_SUCCESS) return;
        throw InputError(file, std::string("not a usable KTX2 image: ") + ktxErrorString(code));
    };
    claimed_library_pixels(file, bytes);
    ktxTexture2* texture = nullptr;
    check(ktxTexture2_CreateFromMemory(as_unsigned(bytes), bytes.size(), 0, &texture));
    const std::unique_ptr<ktxTexture, void (*)(ktxTexture*)> owner(
        ktxTexture(texture), [](ktxTexture* each) { ktxTexture_Destroy(each); });
    if (texture->baseDepth > 1 || texture->numLayers > 1 || texture->numFaces > 1) {
        throw InputError(file, "the KTX2 file holds a volume, an array or a cube, not one image");
    }
    if (ktxTexture2_NeedsTranscoding(texture)) {
        check(ktxTexture2_TranscodeBasis(texture, KTX_TTF_RGBA32, 0));
    }
    // Vulkan's numbers for R8G8B8 and R8G8B8A8, each as UNORM and as SRGB.
    const uint32_t format = texture->vkFormat;
    const int channels = format == 23 || format == 29 ? 3 : format == 37 || format == 43 ? 4 : 0;
    if (channels == 0) {
        throw InputError(file, "the KTX2 image is neither in Basis Universal nor in 8-bit RGB");
    }
    if (texture->pData == nullptr) check(ktxTexture_LoadImageData(owner.get(), nullptr, 0));
    size_t offset = 0;
    check(ktxTexture_GetImageOffset(owner.get(), 0, 0, 0, &offset));
    const size_t size = size_t{texture->baseWidth} * texture->baseHeight * channels;
    if (offset + size > texture->dataSize) throw InputError(file, "the image is cut short");
    return {int(texture->baseWidth), int(texture->baseHeight), channels,
            std::vector(texture->pData + offset, texture->pData + offset + size)};
}
#endif

}  // namespace

bool can_decode_ktx2() {
#ifdef REKINDLE_HAS_KTX
    return true;
#else
    return false;
#endif
}

std::optional<StoredPixels> decode_with_library(const std::filesystem::path& file,
                                                std::string_view bytes) {
    if (is_webp(bytes)) return decode_webp(file, bytes);
    if (is_tiff(bytes)) return decode_tiff(file, bytes);
    if (!is_ktx2(bytes)) return std::nullopt;
#ifdef REKINDLE_HAS_KTX
    return decode_ktx2(file, bytes);
#else
    throw InputError(file, "it is a KTX2 image, and this build of Rekindle lacks libktx");
#endif
}

uint64_t claimed_library_pixels(const std::filesystem::path& file,
                                std::optional<std::string_view> contents) {
    std::string stored;
    if (!contents) {
        stored.resize(64);
        stored.resize(std::ifstream(file, std::ios::binary).read(stored.data(), 64).gcount());
        if (is_tiff(stored)) stored = read_file(file);  // its header may be anywhere
    }
    const std::string_view bytes = contents.value_or(stored);
    if (is_tiff(bytes)) return claimed_tiff_pixels(file, bytes);
    if (is_ktx2(bytes)) {
        return checked_pixels(file, load_number<uint32_t>(&bytes[20]),
                              load_number<uint32_t>(&bytes[24]));
    }
    int width = 0;
    int height = 0;
    if (is_webp(bytes)) WebPGetInfo(as_unsigned(bytes), bytes.size(), &width, &height);
    return checked_pixels(file, width, height);
}

}  // namespace rekindle
