// A character as a scene node in Irrlicht, which decodes the skins and gives the light.
//   irrlicht_node GAME_FOLDER [SECONDS FILE.bmp]     a window, or a picture of one moment
#include "trooper.h"

#include <cstdio>
#include <cstdlib>
#include <irrlicht.h>
#include <vector>

using namespace irr;

namespace {

// Irrlicht caches textures by name.
video::ITexture *texture_of(scene::ISceneManager *manager, const md25_host &host,
                            const char *path) {
  video::IVideoDriver *driver = manager->getVideoDriver();
  video::ITexture *texture = driver->findTexture(path);
  md25_file file = {};
  if (texture || host.read_file(host.user, path, &file) != MD25_FILE_READ) return texture;
  io::IReadFile *source = manager->getFileSystem()->createMemoryReadFile(
      const_cast<void *>(file.bytes), static_cast<s32>(file.size), path);
  texture = driver->getTexture(source);
  source->drop();
  host.release_file(host.user, &file);
  return texture;
}

// md25 has Z up and is right-handed; Irrlicht has Y up and is left-handed. One swap mends both.
core::matrix4 to_irrlicht(const float matrix[16]) {
  core::matrix4 result;
  result.setM(matrix);
  for (u32 column = 0; column < 16; column += 4) core::swap(result[column + 1], result[column + 2]);
  return result;
}

core::vector3df to_vector(const float numbers[3]) {
  return {numbers[0], numbers[1], numbers[2]};
}

// Draws a pose, which the game keeps up to date. Move it and parent it like any other node.
class pose_node : public scene::ISceneNode {
public:
  pose_node(scene::ISceneManager *manager, const md25_host &files, const md25_pose &shown)
      : ISceneNode(manager->getRootSceneNode(), manager), host(files), pose(shown) {
  }

  void OnRegisterSceneNode() override {
    bounds.reset(0, 0, 0);
    for (int i = 0; i < pose.part_count; i++) {
      md25_box box = md25_part_bounds(&pose.parts[i]);
      bounds.addInternalPoint(box.low[0], box.low[2], box.low[1]);
      bounds.addInternalPoint(box.high[0], box.high[2], box.high[1]);
    }
    if (IsVisible) SceneManager->registerNodeForRendering(this, scene::ESNRP_SOLID);
    ISceneNode::OnRegisterSceneNode();
  }

  const core::aabbox3df &getBoundingBox() const override {
    return bounds;
  }

  void render() override {
    for (int i = 0; i < pose.part_count; i++) {
      blend(pose.parts[i]);
      draw(pose.parts[i]);
    }
  }

private:
  void blend(const md25_part &part) {
    blended.resize(static_cast<size_t>(part.mesh->vertex_count));
    md25_part_vertices(&part, blended.data(), part.mesh->vertex_count);
    vertices.clear();
    const float *texcoord = part.mesh->texcoords;
    for (const md25_vertex &vertex : blended) {
      vertices.emplace_back(to_vector(vertex.position), to_vector(vertex.normal),
                            video::SColor(0xFFFFFFFF), core::vector2df(texcoord[0], texcoord[1]));
      texcoord += 2;
    }
  }

  void draw(const md25_part &part) {
    video::IVideoDriver *driver = SceneManager->getVideoDriver();
    driver->setTransform(video::ETS_WORLD, AbsoluteTransformation * to_irrlicht(part.matrix));
    video::SMaterial material;
    material.NormalizeNormals = true;
    material.BackfaceCulling = part.mesh->clockwise; // which is the front in Irrlicht
    material.FrontfaceCulling = !part.mesh->clockwise;
    for (int i = 0; i < part.mesh->surface_count; i++) {
      if (part.skins[i].hidden) continue;
      const md25_surface &surface = part.mesh->surfaces[i];
      const char *skin = part.skins[i].image;
      material.setTexture(0, skin ? texture_of(SceneManager, host, skin) : nullptr);
      driver->setMaterial(material);
      driver->drawVertexPrimitiveList(vertices.data(), static_cast<u32>(vertices.size()),
                                      part.mesh->indices + surface.first_index,
                                      static_cast<u32>(surface.index_count / 3),
                                      video::EVT_STANDARD, scene::EPT_TRIANGLES, video::EIT_32BIT);
    }
  }

  const md25_host &host;
  const md25_pose &pose;
  core::aabbox3df bounds;
  std::vector<md25_vertex> blended;
  std::vector<video::S3DVertex> vertices;
};

// The trooper stands away from the origin, with the camera ahead of it and to its right.
void build_scene(scene::ISceneManager *manager, const trooper &actor) {
  const core::vector3df place(500, 24, 200), middle = place + core::vector3df(0, 4, 0);
  const core::vector3df eye = middle + core::vector3df(90, 0, -120);
  auto *node = new pose_node(manager, *actor.host, actor.pose);
  node->setPosition(place);
  node->drop();
  manager->addCameraSceneNode(nullptr, eye, middle)->setFOV(2 * atanf(0.25F));
  manager->setAmbientLight(video::SColorf(0.5F, 0.5F, 0.5F));
  manager->addLightSceneNode(nullptr, eye, video::SColorf(0.5F, 0.5F, 0.5F), 150);
}

// With no target, it draws in the window.
void draw_frame(IrrlichtDevice *device, trooper &actor, double now, video::ITexture *target) {
  const video::SColor sky(255, 200, 215, 230);
  video::IVideoDriver *driver = device->getVideoDriver();
  trooper_advance(&actor, now);
  driver->beginScene(true, true, sky);
  driver->setRenderTarget(target, true, true, sky);
  device->getSceneManager()->drawAll();
  driver->setRenderTarget(nullptr, false, false);
  driver->endScene();
}

// Through a texture, since a screenshot of the window is black on some drivers.
bool save_picture(IrrlichtDevice *device, trooper &actor, double now, const char *file) {
  video::IVideoDriver *driver = device->getVideoDriver();
  video::ITexture *target = driver->addRenderTargetTexture(driver->getScreenSize());
  draw_frame(device, actor, now, target);
  video::IImage *picture =
      target ? driver->createImage(target, {0, 0}, target->getSize()) : nullptr;
  bool saved = picture && driver->writeImageToFile(picture, file);
  if (picture) picture->drop();
  if (!saved) std::fprintf(stderr, "%s: cannot write it\n", file);
  return saved;
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 2 && argc != 4) {
    std::fputs("usage: irrlicht_node GAME_FOLDER [SECONDS FILE.bmp]\n", stderr);
    return 2;
  }
  IrrlichtDevice *device = createDevice(video::EDT_OPENGL, core::dimension2du(480, 600), 32);
  if (!device) return 1;
  static trooper actor;
  bool done = trooper_open(&actor, argv[1]);
  if (done) build_scene(device->getSceneManager(), actor);
  if (done && argc == 4) done = save_picture(device, actor, std::strtod(argv[2], nullptr), argv[3]);
  while (done && argc == 2 && device->run()) {
    draw_frame(device, actor, device->getTimer()->getTime() / 1000.0, nullptr);
    device->sleep(10);
  }
  trooper_close(&actor);
  device->drop();
  return done ? 0 : 1;
}
