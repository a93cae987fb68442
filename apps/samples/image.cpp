#include "samples/image.hpp"

#include <png.h>
#include <turbojpeg.h>

#include <memory>
#include <string>

#include "sightline/result.hpp"

namespace sightline::samples {
namespace {

std::vector<std::byte> encode_png(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGBA,
                // glTF takes an image's colour space from its use, so the file claims none.
                .flags = PNG_IMAGE_FLAG_COLORSPACE_NOT_sRGB | PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::vector<std::byte> file(size);
  if (!png_image_write_to_memory(&png, file.data(), &size, 0, image.pixels.data(), 0, nullptr)) {
    throw Error(ErrorCode::internal, std::string("cannot encode a PNG image: ") + png.message);
  }
  file.resize(size);
  return file;
}

std::vector<std::byte> encode_jpeg(const Image& image) {
  const std::unique_ptr<void, decltype(&tj3Destroy)> encoder(tj3Init(TJINIT_COMPRESS), tj3Destroy);
  tj3Set(encoder.get(), TJPARAM_QUALITY, 92);
  tj3Set(encoder.get(), TJPARAM_SUBSAMP, TJSAMP_444);
  tj3Set(encoder.get(), TJPARAM_NOREALLOC, 1);
  std::size_t size = tj3JPEGBufSize(image.width, image.height, TJSAMP_444);
  std::vector<std::byte> file(size);
  auto* output = reinterpret_cast<unsigned char*>(file.data());
  if (tj3Compress8(encoder.get(), reinterpret_cast<const unsigned char*>(image.pixels.data()), image.width, 0,
                   image.height, TJPF_RGBA, &output, &size) != 0) {
    throw Error(ErrorCode::internal, std::string("cannot encode a JPEG image: ") + tj3GetErrorStr(encoder.get()));
  }
  file.resize(size);
  return file;
}

}  // namespace

std::vector<std::byte> encode(const Image& image, ImageFormat format) {
  return format == ImageFormat::png ? encode_png(image) : encode_jpeg(image);
}

}  // namespace sightline::samples
