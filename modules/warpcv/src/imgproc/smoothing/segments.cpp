// SPDX-License-Identifier: Apache-2.0
#include "imgproc/smoothing/segments.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace cv::warpcv::detail {
namespace {

/// Union-find over pixels, with path compression and union by size.
class Segments {
public:
    explicit Segments(size_t pixels) : links_(pixels, -1) {}

    int rootOf(int pixel)
    {
        int root = pixel;
        while (links_[root] >= 0)
            root = links_[root];
        while (pixel != root)
            pixel = std::exchange(links_[pixel], root);
        return root;
    }

    int sizeOf(int root) const { return -links_[root]; }

    void join(int root, int otherRoot)
    {
        if (root == otherRoot)
            return;
        if (sizeOf(root) < sizeOf(otherRoot))
            std::swap(root, otherRoot);
        links_[root] += std::exchange(links_[otherRoot], root);
    }

private:
    std::vector<int> links_; ///< A parent, or for a root, minus its segment's size.
};

/// Calls `visit` with each pair of pixels that share a side or a corner.
template <class Visit>
void forEachPair(Size size, Visit visit)
{
    for (int y = 0, pixel = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x, ++pixel) {
            if (x + 1 < size.width)
                visit(pixel, pixel + 1);
            if (y + 1 == size.height)
                continue;
            for (int across = x > 0 ? -1 : 0; across <= 1 && x + across < size.width; ++across)
                visit(pixel, pixel + size.width + across);
        }
    }
}

template <int Channels, class Pixel>
int64_t squaredDistance(const Mat_<Pixel>& image, int a, int b)
{
    const Pixel* pixels = image[0];
    int64_t sum = 0;
    for (int c = 0; c < Channels; ++c) {
        const int64_t difference = pixels[a][c] - pixels[b][c];
        sum += difference * difference;
    }
    return sum;
}

/// Merges segments smaller than minPixels into their neighbours, starting with the most similar
/// pairs of adjacent pixels.
void absorbSmall(Segments& segments, const Modes& modes, int minPixels)
{
    struct Link {
        int64_t distance;
        int a, b;
    };
    const auto needsJoining = [&](int a, int b) {
        return a != b && std::min(segments.sizeOf(a), segments.sizeOf(b)) < minPixels;
    };
    std::vector<Link> links;
    forEachPair(modes.colours.size(), [&](int a, int b) {
        if (needsJoining(segments.rootOf(a), segments.rootOf(b)))
            links.push_back({squaredDistance<3>(modes.colours, a, b) +
                                 squaredDistance<2>(modes.positions, a, b),
                             a, b});
    });
    std::stable_sort(links.begin(), links.end(),
                     [](const Link& a, const Link& b) { return a.distance < b.distance; });
    for (const Link& link : links) {
        const int a = segments.rootOf(link.a);
        const int b = segments.rootOf(link.b);
        if (needsJoining(a, b))
            segments.join(a, b);
    }
}

void paintMeans(Mat_<Vec4b>& picture, Segments& segments)
{
    const int count = static_cast<int>(picture.total());
    Vec4b* pixels = picture[0];
    std::vector<int> slotOfRoot(count, -1);
    std::vector<Vec3d> sums;
    for (int pixel = 0; pixel < count; ++pixel) {
        int& slot = slotOfRoot[segments.rootOf(pixel)];
        if (slot < 0) {
            slot = static_cast<int>(sums.size());
            sums.emplace_back();
        }
        sums[slot] += Vec3d(pixels[pixel][0], pixels[pixel][1], pixels[pixel][2]);
    }
    for (int pixel = 0; pixel < count; ++pixel) {
        const int root = segments.rootOf(pixel);
        for (int c = 0; c < 3; ++c)
            pixels[pixel][c] =
                static_cast<uchar>(sums[slotOfRoot[root]][c] / segments.sizeOf(root));
        pixels[pixel][3] = 255;
    }
}

} // namespace

void paintSegments(Mat_<Vec4b>& picture, const Modes& modes, int minPixels)
{
    Segments segments(picture.total());
    forEachPair(picture.size(), [&](int a, int b) {
        if (squaredDistance<3>(modes.colours, a, b) < modes.colourLimit &&
            squaredDistance<2>(modes.positions, a, b) < modes.positionLimit)
            segments.join(segments.rootOf(a), segments.rootOf(b));
    });
    if (minPixels > 1)
        absorbSmall(segments, modes, minPixels);
    paintMeans(picture, segments);
}

} // namespace cv::warpcv::detail
