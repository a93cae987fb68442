#include "bake/textures/codecs.hpp"

#include <gmock/gmock.h>
#include <png.h>
#include <turbojpeg.h>
#include <webp/encode.h>

namespace sightline::test {
namespace {

using namespace bake;
using namespace testing;
using glm::u8vec4;
using Encoded = std::vector<std::byte>;

Encoded copy_of(const uint8_t* bytes, size_t size) {
  const auto view = std::as_bytes(std::span(bytes, size));
  return {view.begin(), view.end()};
}

/// One interlaced row, with a gamma chunk that a decoder for glTF must ignore.
Encoded png_row(uint32_t width, int depth, int color_type, std::vector<uint8_t> row) {
  Encoded file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp writer, png_bytep bytes, size_t size) {
    std::ranges::copy(copy_of(bytes, size), std::back_inserter(*static_cast<Encoded*>(png_get_io_ptr(writer))));
  };
  png_set_write_fn(png, &file, append, [](png_structp) {});
  png_set_IHDR(png, info, width, 1, depth, color_type, PNG_INTERLACE_ADAM7, 0, 0);
  png_set_gAMA(png, info, 1);
  const std::array<png_color, 2> palette{{{1, 2, 3}, {4, 5, 6}}};
  const uint8_t first_alpha = 9;
  if (color_type == PNG_COLOR_TYPE_PALETTE) {
    png_set_PLTE(png, info, palette.data(), 2);
    png_set_tRNS(png, info, &first_alpha, 1, nullptr);
  }
  uint8_t* rows = row.data();
  png_set_rows(png, info, &rows);
  png_write_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

TEST(Codecs, EveryKindOfPngKeepsItsValues) {
  const auto texels = [](const Encoded& file) { return decode_image(file).texels; };
  EXPECT_THAT(texels(png_row(1, 16, PNG_COLOR_TYPE_RGB, {10, 10, 128, 128, 255, 255})),
              ElementsAre(u8vec4(10, 128, 255, 255)));
  EXPECT_THAT(texels(png_row(1, 8, PNG_COLOR_TYPE_GRAY_ALPHA, {70, 80})), ElementsAre(u8vec4(70, 70, 70, 80)));
  EXPECT_THAT(texels(png_row(2, 1, PNG_COLOR_TYPE_GRAY, {0x80})), ElementsAre(u8vec4(255), u8vec4(0, 0, 0, 255)));
  EXPECT_THAT(texels(png_row(2, 4, PNG_COLOR_TYPE_PALETTE, {0x01})),
              ElementsAre(u8vec4(1, 2, 3, 9), u8vec4(4, 5, 6, 255)));
}

TEST(Codecs, AllFormatsDecodeAndRefuseACutFile) {
  Image image{64, 32};
  for (int i = 0; i < 64 * 32; ++i) image.texels.emplace_back(i % 64 * 4, i / 64 * 8, 50, 255);
  const auto* texels = reinterpret_cast<const uint8_t*>(image.texels.data());
  std::vector<Encoded> files{encode_png(image)};

  uint8_t* bytes = nullptr;
  size_t size = 0;
  tjhandle jpeg = tj3Init(TJINIT_COMPRESS);
  tj3Set(jpeg, TJPARAM_QUALITY, 100);
  tj3Set(jpeg, TJPARAM_SUBSAMP, TJSAMP_444);
  ASSERT_EQ(tj3Compress8(jpeg, texels, 64, 0, 32, TJPF_RGBA, &bytes, &size), 0);
  files.push_back(copy_of(bytes, size));
  tj3Free(bytes);
  tj3Destroy(jpeg);
  size = WebPEncodeLosslessRGBA(texels, 64, 32, 64 * 4, &bytes);
  files.push_back(copy_of(bytes, size));
  WebPFree(bytes);

  for (const Encoded& file : files) {
    EXPECT_EQ(image_size(file), uvec2(64, 32));
    EXPECT_LT(distance(vec4(decode_image(file).texels[1234]), vec4(image.texels[1234])), 4);
    EXPECT_ANY_THROW(decode_image(std::span(file).first(file.size() * 3 / 4)));
  }
}

TEST(Codecs, AHugeImageIsRefusedByItsHeader) {
  const Encoded file = png_row(max_image_side + 8, 1, PNG_COLOR_TYPE_GRAY, std::vector<uint8_t>(max_image_side));
  EXPECT_THAT([&] { image_size(file); }, ThrowsMessage<std::exception>(HasSubstr("16384")));
}

}  // namespace
}  // namespace sightline::test
