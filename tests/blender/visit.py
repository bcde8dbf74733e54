"""Run by Blender: imports a .glb, draws its first animation, and perhaps exports it again.

    blender -b --python visit.py -- FILE.glb PICTURE.png [RETURNED.glb]
"""
import sys

import bpy
import numpy
from mathutils import Vector

if "bool" not in vars(numpy):
    numpy.bool = bool  # Blender 3.4's importer uses this, which numpy 1.24 removed


def draw(path: str) -> None:
    scene = bpy.context.scene
    scene.frame_set(6)
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [item.evaluated_get(graph) for item in scene.objects if item.type == "MESH"]
    points = numpy.array([mesh.matrix_world @ at.co for mesh in meshes for at in mesh.data.vertices])
    low, high = Vector(points.min(axis=0)), Vector(points.max(axis=0))
    outward = Vector((0.6, -1, 0.25)).normalized()
    bpy.ops.object.camera_add(location=(low + high) / 2 + outward * (high - low).length * 1.4,
                              rotation=outward.to_track_quat("Z", "Y").to_euler())
    scene.camera = bpy.context.object
    scene.world = bpy.data.worlds.new("white")
    scene.world.color = (1, 1, 1)
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 8, False
    scene.render.resolution_x = scene.render.resolution_y = 320
    scene.render.filepath = path
    bpy.ops.render.render(write_still=True)


def main(source: str, picture: str, returned: str = "") -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=source)
    if returned:
        bpy.ops.export_scene.gltf(filepath=returned, export_extras=True, export_animations=False)
    draw(picture)


main(*sys.argv[sys.argv.index("--") + 1:])
