// SPDX-License-Identifier: Apache-2.0
// Blurs and pixelates boxes. A first kernel stores the mean colour of each cell of each box, so
// that the second can overwrite the frame without reading any neighbour.
#include "inference/drawing/paint.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kMeanWarps = 4;
constexpr int kResidentMeanBlocks = 8;

/// One axis of a box, divided into cells that differ in length by at most a pixel.
struct CellAxis {
    int length, cells;

    __device__ int startOf(int cell) const { return cell * length / cells; }
    __device__ int cellAt(int offset) const { return ((offset + 1) * cells - 1) / length; }
};

/// The weights of three neighbouring cells in a quadratic B-spline.
struct SplineTaps {
    int cells[3];
    float weights[3];

    __device__ SplineTaps(const CellAxis& axis, int offset)
    {
        const float position = (static_cast<float>(offset) + 0.5F) *
                               static_cast<float>(axis.cells) *
                               quickReciprocal(static_cast<float>(axis.length));
        const int middle = min(__float2int_rd(position), axis.cells - 1);
        const float fraction = position - static_cast<float>(middle);
        cells[0] = max(middle - 1, 0);
        cells[1] = middle;
        cells[2] = min(middle + 1, axis.cells - 1);
        weights[0] = 0.5F * (1 - fraction) * (1 - fraction);
        weights[2] = 0.5F * fraction * fraction;
        weights[1] = 1 - weights[0] - weights[2];
    }
};

class MosaicLayer : public DetectionLayer {
public:
    struct Shape {
        Bounds bounds;
        CellAxis across, down;
        uint8_t* means;

        __device__ uint8_t* meanAt(int column, int row) const
        {
            return means + (row * across.cells + column) * Mosaics::kCellBytes;
        }
    };

    __device__ MosaicLayer(const Scene& scene, const Mosaics& style)
        : DetectionLayer(scene), style_(style)
    {
    }

    __device__ bool find(int index, Shape& shape) const
    {
        Detection box;
        if (!findDetection(index, box))
            return false;
        const Bounds whole = Bounds::around(box.x, box.y, box.x + box.width, box.y + box.height);
        shape.bounds = {max(whole.left, 0), max(whole.top, 0), min(whole.right, canvas().cols),
                        min(whole.bottom, canvas().rows)};
        const int width = shape.bounds.right - shape.bounds.left;
        const int height = shape.bounds.bottom - shape.bounds.top;
        if (min(width, height) <= 0)
            return false;
        constexpr int kLeastSide = 4;
        const int side = max((max(width, height) - 1) / style_.cells + 1, int{kLeastSide});
        shape.across = {width, (width - 1) / side + 1};
        shape.down = {height, (height - 1) / side + 1};
        shape.means = style_.means + slotOf(scene().lists, scene().firstFrame + blockIdx.z, index) *
                                         style_.cells * style_.cells * Mosaics::kCellBytes;
        return true;
    }

    __device__ Dab dab(const Shape& shape, int x, int y) const
    {
        x -= shape.bounds.left;
        y -= shape.bounds.top;
        const auto mean = [&](int column, int row) {
            return sameBits<Color>(loadAligned<Array<float, 4>>(shape.meanAt(column, row)));
        };
        if (!style_.isSmooth)
            return {mean(shape.across.cellAt(x), shape.down.cellAt(y)), 1};
        const SplineTaps across(shape.across, x);
        const SplineTaps down(shape.down, y);
        Color color{};
#pragma unroll
        for (int i = 0; i < 9; ++i) {
            const Color cell = mean(across.cells[i % 3], down.cells[i / 3]);
#pragma unroll
            for (int c = 0; c < 3; ++c)
                color[c] = fmaf(cell[c], across.weights[i % 3] * down.weights[i / 3], color[c]);
        }
        return {color, 1};
    }

private:
    const Mosaics& style_;
};

/// The whole block must call this.
__device__ __forceinline__ void storeMean(const CanvasAccess& canvas, const MosaicLayer::Shape& box,
                                          int column, int row)
{
    __shared__ Color ofWarps[kMeanWarps];
    constexpr int kRowsInFlight = 4;
    const int left = box.across.startOf(column);
    const int top = box.down.startOf(row);
    const int width = box.across.startOf(column + 1) - left;
    const int height = box.down.startOf(row + 1) - top;
    Color sums{};
#pragma unroll 1
    for (int x = threadX(); x < width; x += kWarpLanes) {
#pragma unroll 1
        for (int first = threadY(); first < height; first += kRowsInFlight * kMeanWarps) {
            CanvasAccess::Samples fetched[kRowsInFlight];
#pragma unroll
            for (int i = 0; i < kRowsInFlight; ++i)
                fetched[i] =
                    canvas.fetch(box.bounds.left + left + x,
                                 box.bounds.top + top + min(first + i * kMeanWarps, height - 1));
#pragma unroll
            for (int i = 0; i < kRowsInFlight; ++i) {
                const Color pixel = canvas.decode(fetched[i]);
#pragma unroll
                for (int c = 0; c < 3; ++c)
                    sums[c] += first + i * kMeanWarps < height ? pixel[c] : 0;
            }
        }
    }
#pragma unroll
    for (float& sum : sums.items)
        sum = sumOfLanes(sum);
    __syncthreads();
    if (threadX() == 0)
        ofWarps[threadY()] = sums;
    __syncthreads();
    if (threadInBlock() >= 4)
        return;
    float total = 0;
    for (const Color& ofWarp : ofWarps)
        total += threadX() < 3 ? ofWarp[threadX()] : 0;
    storeAt(box.meanAt(column, row), threadX(),
            __fdiv_rn(total, static_cast<float>(width) * static_cast<float>(height)));
}

/// The blocks along x take a box's cells, those along y share the boxes, and z is the frame.
__global__ void __launch_bounds__(kMeanWarps* kWarpLanes, kResidentMeanBlocks)
    cellMeansKernel(const __grid_constant__ PaintJob<Mosaics> job)
{
    const CanvasAccess canvas(job.scene.canvases[blockIdx.z], job.scene.format);
    const MosaicLayer layer(job.scene, job.style);
    const int column = static_cast<int>(blockIdx.x) % job.style.cells;
    const int row = static_cast<int>(blockIdx.x) / job.style.cells;
    waitForPreviousKernel();
    unsigned earlier = 0;
    for (int first = 0, count = layer.count(); first < count; first += kWarpLanes) {
        MosaicLayer::Shape box{};
        const bool hasCell = first + threadX() < count && layer.find(first + threadX(), box) &&
                             column < box.across.cells && row < box.down.cells;
        const uint32_t found = __ballot_sync(kEveryLane, hasCell ? 1 : 0);
        const unsigned rank = earlier + __popc(found & ((1U << threadIdx.x) - 1));
        earlier += __popc(found);
        for (uint32_t own =
                 __ballot_sync(kEveryLane, hasCell && rank % gridDim.y == blockIdx.y ? 1 : 0);
             own != 0; own &= own - 1) {
            layer.find(first + __ffs(static_cast<int>(own)) - 1, box);
            storeMean(canvas, box, column, row);
        }
    }
}

} // namespace

cudaError_t launchDrawing(const Scene& scene, const Mosaics& style, cudaStream_t stream)
{
    const int cells = style.cells * style.cells;
    const int forOneWave = deviceFacts().processors * kResidentMeanBlocks / (cells * scene.frames);
    const dim3 grid(cells, std::clamp(forOneWave, 1, std::max(scene.lists.capacity, 1)),
                    scene.frames);
    const cudaError_t status = launch<cellMeansKernel>({grid, dim3(kWarpLanes, kMeanWarps), 0},
                                                       stream, PaintJob<Mosaics>{scene, style});
    return status != cudaSuccess ? status : launchLayer<MosaicLayer>(scene, style, stream);
}

} // namespace cv::warpcv::detail
