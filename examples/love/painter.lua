-- Draws md25's poses with LÖVE's meshes and a depth buffer, and caches their skins.
local ffi = require "ffi"
local md25 = ffi.load "md25"

local SHADER = [[
varying float light;

#ifdef VERTEX
attribute vec3 VertexNormal;
uniform mat4 camera, model;
uniform vec3 origin;

vec4 position(mat4 unused, vec4 vertex) {
  const vec3 sun = vec3(0.36, -0.48, 0.8);
  light = 0.75 + 0.25 * dot(normalize((model * vec4(VertexNormal, 0.0)).xyz), sun);
  return camera * (model * vertex + vec4(origin, 0.0));
}
#endif

#ifdef PIXEL
uniform bool opaque;

vec4 effect(vec4 tint, Image skin, vec2 skin_position, vec2 screen_position) {
  vec4 paint = Texel(skin, skin_position);
  if (!opaque && paint.a < 0.5) discard;
  return vec4(paint.rgb * light, 1.0);
}
#endif
]]

local MD25_VERTEX = { { "VertexPosition", "float", 3 }, { "VertexNormal", "float", 3 } }
local TEXCOORD = { { "VertexTexCoord", "float", 2 } }
local GREY = string.char(190, 190, 190, 255) -- for a surface with no skin

---@alias cdata any a C value, whose fields md25.h gives

---@class Model
---@field mesh love.Mesh
---@field vertices love.ByteData where md25 blends them

---@class Painter
---@field host cdata an md25_host
---@field shader love.Shader
---@field models table<string, Model> by md25_mesh.id
---@field skins table<string, love.Image> by path, or by md25_pixels.id
local Painter = {}
Painter.__index = Painter

---@param host cdata the md25_host that reads skins
---@return Painter
function Painter.new(host)
  local shader = love.graphics.newShader(SHADER)
  return setmetatable({ host = host, shader = shader, models = {}, skins = {} }, Painter)
end

---Call it when files have changed. Meshes and skins are made again when they are next drawn.
function Painter:forget()
  self.models, self.skins = {}, {}
end

---@param items cdata a pointer
---@param type string
---@param count integer
---@return love.ByteData
local function copy(items, type, count)
  return love.data.newByteData(ffi.string(items, count * ffi.sizeof(type)))
end

---@param source cdata an md25_mesh
---@return Model
local function new_model(source)
  local count = source.vertex_count
  local texcoords = love.graphics.newMesh(TEXCOORD, count, "triangles", "static")
  texcoords:setVertices(copy(source.texcoords, "float", 2 * count))
  local mesh = love.graphics.newMesh(MD25_VERTEX, count, "triangles", "stream")
  mesh:attachAttribute("VertexTexCoord", texcoords)
  mesh:setVertexMap(copy(source.indices, "uint32_t", source.index_count), "uint32")
  return { mesh = mesh, vertices = love.data.newByteData(count * ffi.sizeof "md25_vertex") }
end

---Some tools write a fourth byte and leave it 0. Such an image is meant to be solid.
---@param image love.ImageData
local function mend_unused_alpha(image)
  for y = 0, image:getHeight() - 1 do
    for x = 0, image:getWidth() - 1 do
      if select(4, image:getPixel(x, y)) >= 0.5 then return end
    end
  end
  image:mapPixel(function(_, _, red, green, blue) return red, green, blue, 1 end)
end

---Returns nil after printing why.
---@param host cdata
---@param path string
---@return love.ImageData?
local function read_image(host, path)
  local file = ffi.new "md25_file" ---@type cdata
  if host.read_file(host.user, path, file) ~= md25.MD25_FILE_READ then
    io.stderr:write(path, ": cannot read it\n")
    return nil
  end
  local bytes = love.filesystem.newFileData(ffi.string(file.bytes, file.size), path)
  if host.release_file ~= nil then host.release_file(host.user, file) end
  local decoded, image = pcall(love.image.newImageData, bytes)
  if not decoded then
    io.stderr:write(path, ": ", tostring(image), "\n")
    return nil
  end
  mend_unused_alpha(image)
  return image
end

---@param host cdata
---@param skin cdata an md25_skin
---@return love.Image
local function new_texture(host, skin)
  local image, pixels = nil, skin.pixels
  if skin.image ~= nil then
    image = read_image(host, ffi.string(skin.image))
  elseif pixels ~= nil then
    local rgba = ffi.string(pixels.rgba, 4 * pixels.width * pixels.height)
    image = love.image.newImageData(pixels.width, pixels.height, "rgba8", rgba)
  end
  local texture = love.graphics.newImage(image or love.image.newImageData(1, 1, "rgba8", GREY))
  texture:setWrap("repeat", "repeat")
  return texture
end

---@param skin cdata an md25_skin
---@return love.Image
function Painter:texture(skin)
  local key = skin.image ~= nil and ffi.string(skin.image)
    or skin.pixels ~= nil and tostring(skin.pixels.id) or ""
  self.skins[key] = self.skins[key] or new_texture(self.host, skin)
  return self.skins[key]
end

---@param part cdata an md25_part
function Painter:draw_part(part)
  local source = part.mesh
  if source.index_count == 0 then return end
  local key = tostring(source.id) -- since a table compares cdata keys by address
  local model = self.models[key] or new_model(source)
  self.models[key] = model
  md25.md25_part_vertices(part, model.vertices:getFFIPointer(), source.vertex_count)
  model.mesh:setVertices(model.vertices)

  local matrix = {}
  for i = 1, 16 do matrix[i] = part.matrix[i - 1] end
  self.shader:send("model", "column", matrix)
  love.graphics.setFrontFaceWinding(source.clockwise and "cw" or "ccw")
  for i = 0, source.surface_count - 1 do
    local surface = source.surfaces[i]
    if surface.index_count > 0 and not part.skins[i].hidden then
      self.shader:send("opaque", part.skins[i].opaque)
      model.mesh:setTexture(self:texture(part.skins[i]))
      model.mesh:setDrawRange(surface.first_index + 1, surface.index_count)
      love.graphics.draw(model.mesh)
    end
  end
end

---Draws in the window, which must have a depth buffer.
---@param pose cdata an md25_pose
---@param origin number[] the actor's position
---@param camera number[][] the projection times the view, as four rows
---@param eye number[] the camera's position, about which first-person parts are drawn
function Painter:draw(pose, origin, camera, eye)
  love.graphics.push("all")
  love.graphics.setShader(self.shader)
  love.graphics.setDepthMode("lequal", true)
  love.graphics.setMeshCullMode("back")
  self.shader:send("camera", camera)
  for i = 0, pose.part_count - 1 do
    self.shader:send("origin", pose.parts[i].at_eye and eye or origin)
    self:draw_part(pose.parts[i])
  end
  love.graphics.pop()
end

return Painter
