#include <rapidcheck.h>

#include "bake/import/specular_glossiness.hpp"
#include "pack/format.hpp"
#include "test_level.hpp"

namespace sightline::test {
namespace {

using namespace bake;
using namespace testing;
using pack::from_pack;

class Materials : public TestLevel {
 protected:
  Material convert(std::string_view json) {
    set_material(json);
    return import().materials.at(0);
  }

  void add_second_primitive(std::string_view material) {
    set("/meshes/0/primitives/1", R"({"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 1})");
    set("/materials/1", material);
  }

  const Image red{1, 1, {{255, 0, 0, 255}}};
};

TEST_F(Materials, FactorsAreClampedAndScaled) {
  const Material material =
      convert(R"({"pbrMetallicRoughness": {"baseColorFactor": [2, 0.5, -1, 0.5], "metallicFactor": 7},
      "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
      "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}})");
  EXPECT_EQ(from_pack(material.base_color), vec4(1, 0.5F, 0, 0.5F));
  EXPECT_EQ(from_pack(material.emissive), vec3(4, 2, 0));
  EXPECT_EQ(material.metallic, 1);
  EXPECT_EQ(material.alpha_mode, pack::AlphaMode::cutout);
  EXPECT_EQ(material.alpha_cutoff, 0.25F);
  EXPECT_TRUE(material.double_sided);
}

TEST_F(Materials, TransmissionBlendsUnlessItIsMetal) {
  const Material metal = convert(R"({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}})");
  EXPECT_EQ(metal.alpha_mode, pack::AlphaMode::opaque);
  set("/materials/0/pbrMetallicRoughness/metallicFactor", "0");
  const Material glass = import().materials[0];
  EXPECT_EQ(glass.alpha_mode, pack::AlphaMode::blended);
  EXPECT_LT(glass.base_color.w(), 0.5F);
}

TEST_F(Materials, ATextureTransformScalesThenTurnsThenMoves) {
  add_texture(red);
  set("/samplers/0", R"({"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})");
  set("/textures/0/sampler", "0");
  set_attribute("TEXCOORD_3", "VEC2", {5, 5, 6, 5, 5, 6});
  const Material material = convert(R"({"occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform":
      {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 2], "texCoord": 3}}}})");
  const pack::TextureUseT& use = *material.occlusion_texture;
  EXPECT_THAT(from_pack(use.u_axis), is_near(vec2(0, -0.5F)));
  EXPECT_THAT(from_pack(use.v_axis), is_near(vec2(2, 0)));
  EXPECT_EQ(from_pack(use.offset), vec2(0, 1));
  EXPECT_EQ(use.wrap_u, pack::Wrap::clamp);
  EXPECT_EQ(use.wrap_v, pack::Wrap::mirror);
  EXPECT_TRUE(use.nearest && use.second_uv_set);
  EXPECT_EQ(import().geometries[0].uv1[0], vec2(5, 5));
}

TEST_F(Materials, EqualImagesAndMaterialsAreStoredOnce) {
  add_texture(red);
  add_texture(red);
  add_texture({1, 1, {{0, 0, 0, 0}}});
  set_material(R"({"name": "A", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
  add_second_primitive(R"({"name": "B", "pbrMetallicRoughness": {"baseColorTexture": {"index": 1}}})");
  const Scene scene = import();
  EXPECT_EQ(scene.materials.size(), 1);
  EXPECT_EQ(scene.textures.size(), 1);

  set("/materials/1/alphaMode", R"("BLEND")");
  EXPECT_EQ(import().textures.size(), 1);
}

TEST_F(Materials, AnImageWithAlphaIsKeptApartForOpaqueAndCutoutUse) {
  add_texture({1, 1, {{255, 0, 0, 100}}});
  set_material(R"({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}})");
  add_second_primitive(R"({"alphaMode": "MASK", "alphaCutoff": 0.25,
      "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "baseColorFactor": [1, 1, 1, 0.5]}})");
  const Scene scene = import();
  const auto texture = [&](int material) {
    return scene.textures[scene.materials[material].base_color_texture->texture];
  };
  EXPECT_EQ(decode_texture(texture(0), 1).texels[0], glm::u8vec4(255, 0, 0, 255));
  EXPECT_EQ(decode_texture(texture(1), 1).texels[0].a, 100);
  EXPECT_EQ(texture(1).alpha_cutoff, 0.5F);
}

TEST_F(Materials, AMissingImageGetsAStandInThatDoesNotGlow) {
  set("/images/0/uri", R"("lost.png")");
  set("/textures/0/source", "0");
  EXPECT_EQ(from_pack(convert(R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}})").emissive), vec3(0));
  EXPECT_THAT(warnings, one_warning("lost.png"));
}

TEST_F(Materials, BasisUniversalFallsBackOrSaysHowToExport) {
  add_texture(red);
  set("/images/1/bufferView", add_view(bytes_of("\xabKTX 20\xbb")));
  set("/textures/0/extensions/KHR_texture_basisu/source", "1");
  set("/extensionsRequired", R"(["KHR_texture_basisu"])");
  convert(R"({"occlusionTexture": {"index": 0}})");
  EXPECT_THAT(warnings, IsEmpty());
  set("/textures/0/source", "null");
  import();
  EXPECT_THAT(warnings, one_warning("export with PNG, JPEG or WebP"));
}

TEST_F(Materials, SpecularGlossinessMapsBecomeMetallicRoughnessOnes) {
  add_texture({2, 1, {{200, 0, 0, 255}, {0, 0, 0, 255}}});
  add_texture({2, 1, {{56, 56, 56, 55}, {255, 200, 100, 255}}});
  set_material(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness":
      {"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}})");
  const Scene scene = import();
  const auto texels = [&](const auto& use) { return decode_texture(scene.textures[use->texture], 2).texels; };
  using glm::u8vec4;
  EXPECT_THAT(texels(scene.materials[0].base_color_texture),
              ElementsAre(u8vec4(200, 0, 0, 255), u8vec4(255, 200, 100, 255)));
  EXPECT_THAT(texels(scene.materials[0].metallic_roughness_texture),
              ElementsAre(u8vec4(255, 200, 0, 255), u8vec4(255, 0, 255, 255)));
}

TEST(SpecularGlossiness, UndoesTheConversionFromMetallicRoughness) {
  EXPECT_TRUE(rc::check([] {
    const auto share = [](int least) { return float(*rc::gen::inRange(least, 96)) / 100; };
    const vec3 base(share(10), share(10), share(10));
    const float metallic = share(0);
    const vec3 specular = mix(vec3(0.04F), base, metallic);
    const vec3 diffuse = base * 0.96F * (1 - metallic) / (1 - std::max({specular.r, specular.g, specular.b}));
    const MetallicRoughness result = to_metallic_roughness({vec4(diffuse, 1), specular, 1});
    RC_ASSERT(std::abs(result.metallic - metallic) < 1e-3F);
    RC_ASSERT(distance(vec3(result.base_color), base) < 1e-3F);
  }));
}

}  // namespace
}  // namespace sightline::test
