#include "peer.h"

#include <irrlicht.h>

namespace {

irr::IrrlichtDevice *open_device() {
  irr::SIrrlichtCreationParameters parameters;
  parameters.DriverType = irr::video::EDT_NULL;
  parameters.LoggingLevel = irr::ELL_NONE;
  return irr::createDeviceEx(parameters);
}

irr::IrrlichtDevice *device() {
  static irr::IrrlichtDevice *const opened = open_device();
  return opened;
}

irr::scene::IAnimatedMesh *mesh_of(peer_mesh *mesh) {
  return reinterpret_cast<irr::scene::IAnimatedMesh *>(mesh);
}

} // namespace

peer_mesh *peer_load(const void *bytes, size_t size) {
  if (!device()) return nullptr;
  irr::io::IReadFile *file = device()->getFileSystem()->createMemoryReadFile(
      const_cast<void *>(bytes), static_cast<irr::s32>(size), "peer.md2");
  irr::scene::IAnimatedMesh *mesh = device()->getSceneManager()->getMesh(file);
  file->drop();
  return reinterpret_cast<peer_mesh *>(mesh);
}

void peer_free(peer_mesh *mesh) {
  device()->getSceneManager()->getMeshCache()->removeMesh(mesh_of(mesh));
}

// It counts four frames to a pose.
void peer_blend(peer_mesh *mesh, int pose) {
  mesh_of(mesh)->getMesh(4 * pose + 2);
}
