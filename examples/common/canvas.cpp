#include "common/canvas.hpp"

#include <utf8proc.h>

namespace example {
namespace {

int whole(float value) { return static_cast<int>(std::lround(value)); }

SDL_Color to_bytes(Colour colour) {
  const auto byte = [](float part) { return static_cast<Uint8>(whole(std::clamp(part, 0.F, 1.F) * 255)); };
  return {byte(colour.red), byte(colour.green), byte(colour.blue), byte(colour.alpha)};
}

void draw_mask(SDL_Renderer* renderer, SDL_Texture* mask, SDL_FRect area, Colour colour) {
  const SDL_Color bytes = to_bytes(colour);
  SDL_SetTextureColorMod(mask, bytes.r, bytes.g, bytes.b);
  SDL_SetTextureAlphaMod(mask, bytes.a);
  SDL_RenderCopyF(renderer, mask, nullptr, &area);
}

Owned<SDL_Texture> make_glow(SDL_Renderer* renderer) {
  constexpr int side = 256;
  std::vector<unsigned char> opacities;
  for (float y = 0.5F; y < side; ++y) {
    for (float x = 0.5F; x < side; ++x) {
      const float nearness = ramp(side / 2.F, 0, length({x - side / 2.F, y - side / 2.F}));
      opacities.push_back(static_cast<unsigned char>(255 * nearness * nearness));
    }
  }
  auto texture = make_mask(renderer, opacities, side, side);
  SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_ADD);
  SDL_SetTextureScaleMode(texture.get(), SDL_ScaleModeLinear);
  return texture;
}

std::vector<int> code_points(std::string_view text) {
  constexpr int replacement = 0xFFFD;
  std::vector<int> points;
  while (!text.empty()) {
    utf8proc_int32_t point = 0;
    const auto used =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
    points.push_back(used > 0 ? point : replacement);
    text.remove_prefix(used > 0 ? static_cast<std::size_t>(used) : 1);
  }
  return points;
}

// Returns how many sides a polygon needs to look like a circle with this radius in pixels.
int sides_for(float radius) { return 2 * std::clamp(whole(std::sqrt(std::abs(radius)) * 3), 4, 48); }

}  // namespace

Canvas::Canvas(SDL_Renderer* renderer, Vec2 size)
    : renderer_{renderer},
      size_{size},
      plain_{renderer, "DejaVuSans.ttf"},
      title_{renderer, "DejaVuSerif-Bold.ttf"},
      glow_{make_glow(renderer)} {
  begin();
}

void Canvas::begin() {
  int width = 0, height = 0;
  SDL_GetRendererOutputSize(renderer_, &width, &height);
  const Vec2 output{static_cast<float>(std::max(width, 1)), static_cast<float>(std::max(height, 1))};
  const float scale = std::min(output.x / size_.x, output.y / size_.y);
  if (scale != scale_) {
    plain_.forget_glyphs();
    title_.forget_glyphs();
  }
  scale_ = scale;
  const Vec2 spare = output - size_ * scale;
  corner_ = {std::round(spare.x / 2), std::round(spare.y / 2)};
  axes_ = {corner_, {scale, 0}, {0, scale}};

  SDL_RenderSetClipRect(renderer_, nullptr);
  SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
  SDL_RenderClear(renderer_);
  const SDL_Rect scene = viewport();
  SDL_RenderSetClipRect(renderer_, &scene);
  SDL_SetRenderDrawBlendMode(renderer_, SDL_BLENDMODE_BLEND);
}

SDL_Rect Canvas::viewport() const {
  return {whole(corner_.x), whole(corner_.y), whole(size_.x * scale_), whole(size_.y * scale_)};
}

void Canvas::place(const Placement& placement) {
  const auto axis = [&](Vec2 v) { return axes_.direction({v.x * placement.stretch.x, v.y * placement.stretch.y}); };
  const Vec2 x = polar(placement.angle);
  axes_ = {axes_.point(placement.origin), axis(x), axis(across(x))};
}

void Canvas::add_vertex(Vec2 pixel, Colour colour) { vertices_.push_back({{pixel.x, pixel.y}, to_bytes(colour), {}}); }

// SDL does not smooth edges, so this adds a rim that fades out over one pixel. The first `corners` vertices are the
// outline of the shape.
void Canvas::feather(int corners) {
  const auto vertex = [&](int i) { return vertices_[static_cast<std::size_t>((i + corners) % corners)]; };
  const auto at = [&](int i) { return Vec2{vertex(i).position.x, vertex(i).position.y}; };
  float area = 0;
  for (int i = 0; i < corners; ++i) {
    const Vec2 a = at(i) - at(0), b = at(i + 1) - at(0);
    area += a.x * b.y - a.y * b.x;
  }
  const int rim = static_cast<int>(vertices_.size());
  for (int i = 0; i < corners; ++i) {
    const Vec2 along = unit(unit(at(i) - at(i - 1)) + unit(at(i + 1) - at(i)));
    const Vec2 outside = at(i) + across(along) * (area > 0 ? -1.F : 1.F);
    SDL_Vertex faded = vertex(i);
    faded.position = {outside.x, outside.y};
    faded.color.a = 0;
    vertices_.push_back(faded);
    const int next = (i + 1) % corners;
    indices_.insert(indices_.end(), {i, next, rim + i, next, rim + next, rim + i});
  }
}

void Canvas::submit() {
  // SDL's software renderer mistakes some pairs of triangles for rectangles, so neighbouring triangles are not
  // submitted one after the other.
  std::vector<int> order;
  order.reserve(indices_.size());
  for (const std::size_t first : {0U, 3U}) {
    for (std::size_t i = first; i < indices_.size(); i += 6) {
      order.insert(order.end(), {indices_[i], indices_[i + 1], indices_[i + 2]});
    }
  }
  SDL_RenderGeometry(renderer_, nullptr, vertices_.data(), static_cast<int>(vertices_.size()), order.data(),
                     static_cast<int>(order.size()));
  vertices_.clear();
  indices_.clear();
}

void Canvas::gradient(Rect area, Colour top, Colour bottom) {
  add_vertex(axes_.point({area.x, area.y}), top);
  add_vertex(axes_.point({area.x + area.width, area.y}), top);
  add_vertex(axes_.point({area.x + area.width, area.y + area.height}), bottom);
  add_vertex(axes_.point({area.x, area.y + area.height}), bottom);
  indices_ = {0, 1, 2, 0, 2, 3};
  submit();
}

void Canvas::outline(Rect area, float width, Colour colour) {
  rectangle({area.x, area.y, area.width, width}, colour);
  rectangle({area.x, area.y + area.height - width, area.width, width}, colour);
  rectangle({area.x, area.y + width, width, area.height - 2 * width}, colour);
  rectangle({area.x + area.width - width, area.y + width, width, area.height - 2 * width}, colour);
}

void Canvas::polygon(const std::vector<Vec2>& corners, Colour colour) {
  const int count = static_cast<int>(corners.size());
  if (count < 3) return;
  Vec2 sum{};
  for (const Vec2 corner : corners) {
    add_vertex(axes_.point(corner), colour);
    sum = sum + corner;
  }
  add_vertex(axes_.point(sum * (1 / static_cast<float>(count))), colour);
  for (int i = 0; i < count; ++i) indices_.insert(indices_.end(), {count, i, (i + 1) % count});
  feather(count);
  submit();
}

void Canvas::ribbon(const std::vector<CrossSection>& sections) {
  const int count = static_cast<int>(sections.size());
  if (count < 2) return;
  for (const CrossSection& section : sections) add_vertex(axes_.point(section.left), section.left_colour);
  for (std::size_t i = sections.size(); i-- > 0;) add_vertex(axes_.point(sections[i].right), sections[i].right_colour);
  for (int left = 0, right = 2 * count - 1; left + 1 < count; ++left, --right) {
    indices_.insert(indices_.end(), {left, left + 1, right, left + 1, right - 1, right});
  }
  feather(2 * count);
  submit();
}

void Canvas::ellipse(Vec2 centre, Vec2 radii, Colour colour) {
  const int sides = sides_for(std::max(radii.x, radii.y) * scale_);
  std::vector<Vec2> corners;
  for (int i = 0; i < sides; ++i) {
    const Vec2 way = polar(2 * pi * static_cast<float>(i) / static_cast<float>(sides));
    corners.push_back(centre + Vec2{way.x * radii.x, way.y * radii.y});
  }
  polygon(corners, colour);
}

void Canvas::limb(Vec2 from, float from_radius, Vec2 to, float to_radius, Colour colour) {
  const int steps = sides_for(std::max(from_radius, to_radius) * scale_) / 2;
  std::vector<Vec2> corners;
  const auto cap = [&](Vec2 centre, float radius, float start) {
    for (int i = 0; i <= steps; ++i) {
      corners.push_back(centre + polar(start + pi * static_cast<float>(i) / static_cast<float>(steps), radius));
    }
  };
  const float heading = angle_of(to - from);
  cap(to, to_radius, heading - pi / 2);
  cap(from, from_radius, heading + pi / 2);
  polygon(corners, colour);
}

void Canvas::glow(Vec2 centre, Vec2 radii, Colour colour) {
  const Vec2 middle = axes_.point(centre);
  const Vec2 reach{radii.x * length(axes_.x), radii.y * length(axes_.y)};
  draw_mask(renderer_, glow_.get(), {middle.x - reach.x, middle.y - reach.y, 2 * reach.x, 2 * reach.y}, colour);
}

void Canvas::image(Rect area, std::span<const SDL_Color> pixels, int width, int height) {
  int old_width = 0, old_height = 0;
  if (image_) SDL_QueryTexture(image_.get(), nullptr, nullptr, &old_width, &old_height);
  if (width != old_width || height != old_height) {
    image_ = own(SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STREAMING, width, height),
                 "make an image");
    SDL_SetTextureBlendMode(image_.get(), SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(image_.get(), SDL_ScaleModeLinear);
  }
  SDL_UpdateTexture(image_.get(), nullptr, pixels.data(), width * static_cast<int>(sizeof(SDL_Color)));
  const Vec2 corner = axes_.point({area.x, area.y});
  const SDL_FRect target{corner.x, corner.y, area.width * length(axes_.x), area.height * length(axes_.y)};
  SDL_RenderCopyF(renderer_, image_.get(), nullptr, &target);
}

const Glyph& Canvas::glyph(int code_point, const TextStyle& style) {
  return (style.face == Face::title ? title_ : plain_).glyph(code_point, std::max(1, whole(style.size * scale_)));
}

float Canvas::text_width(std::string_view words, const TextStyle& style) {
  float width = 0;
  for (const int point : code_points(words)) width += glyph(point, style).advance / scale_ + style.spacing;
  return words.empty() ? 0 : width - style.spacing;
}

void Canvas::text(Vec2 at, std::string_view words, const TextStyle& style) {
  Vec2 pen = axes_.point(at);
  if (style.align != Align::left) pen.x -= text_width(words, style) * scale_ / (style.align == Align::centre ? 2 : 1);
  for (const int point : code_points(words)) {
    const auto& [texture, bounds, advance] = glyph(point, style);
    const SDL_FRect area{std::round(pen.x) + bounds.x, std::round(pen.y) + bounds.y, bounds.width, bounds.height};
    if (texture) draw_mask(renderer_, texture.get(), area, style.colour);
    pen.x += advance + style.spacing * scale_;
  }
}

}  // namespace example
