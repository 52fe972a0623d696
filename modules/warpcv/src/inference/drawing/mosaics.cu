// SPDX-License-Identifier: Apache-2.0
// Blurs and pixelates boxes. A first kernel stores the mean colour of each cell of each box, so
// that the second can overwrite the frame without reading any neighbour.
#include "inference/drawing/paint.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kMeanWarps = 4;
constexpr int kResidentMeanBlocks = 10;

/// Integer division, which is exact for dividends below 2^21, and otherwise very near.
__device__ int quotient(int dividend, int divisor)
{
    return __float2int_rz((static_cast<float>(dividend) + 0.5F) *
                          quickReciprocal(static_cast<float>(divisor)));
}

/// One axis of a box, divided into cells that differ in length by at most a pixel.
struct CellAxis {
    int length, cells;

    __device__ int startOf(int cell) const { return min(quotient(cell * length, cells), length); }
    __device__ int cellAt(int offset) const
    {
        return min(quotient((offset + 1) * cells - 1, length), cells - 1);
    }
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
        const int side = max(quotient(max(width, height) - 1, style_.cells) + 1, int{kLeastSide});
        shape.across = {width, quotient(width - 1, side) + 1};
        shape.down = {height, quotient(height - 1, side) + 1};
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

/// This thread's share of the sums over a cell. The block's threads take its pixels in turn.
template <class Canvas>
__device__ __forceinline__ Color sumOver(const Canvas& canvas, const Bounds& cell)
{
    constexpr int kThreads = kMeanWarps * kWarpLanes;
    constexpr int kInFlight = 6;
    const int width = cell.right - cell.left;
    const int rowsAhead = quotient(kThreads, width);
    const int columnsAhead = kThreads - rowsAhead * width;
    const int firstRow = quotient(threadInBlock(), width);
    int x = cell.left + threadInBlock() - firstRow * width;
    int y = cell.top + firstRow;
    Color sums{};
#pragma unroll 1
    while (y < cell.bottom) {
        Samples fetched[kInFlight] = {};
#pragma unroll
        for (Samples& pixel : fetched) {
#pragma unroll
            for (int c = 0; c < 3; ++c) {
                if (y < cell.bottom && canvas.has(c))
                    pixel[c] = Canvas::fetch(canvas.addressOf(c, x, y));
            }
            x += columnsAhead;
            y += x < cell.right ? rowsAhead : rowsAhead + 1;
            x -= x < cell.right ? 0 : width;
        }
#pragma unroll
        for (int c = 0; c < 3; ++c) {
            uint32_t sum = 0;
#pragma unroll
            for (const Samples& pixel : fetched)
                sum += Canvas::levelOf(pixel[c]);
            sums[c] += wholeToFloat(sum);
        }
    }
    return sums;
}

/// The whole block must call this.
__device__ __forceinline__ void storeMean(const Scene& scene, const MosaicLayer::Shape& box,
                                          int column, int row)
{
    __shared__ Color ofWarps[kMeanWarps];
    const Bounds cell{box.bounds.left + box.across.startOf(column),
                      box.bounds.top + box.down.startOf(row),
                      box.bounds.left + box.across.startOf(column + 1),
                      box.bounds.top + box.down.startOf(row + 1)};
    Color sums{};
    visitCanvas(scene, [&](const auto& canvas) { sums = sumOver(canvas, cell); });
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
            __fdiv_rn(total, static_cast<float>(cell.right - cell.left) *
                                 static_cast<float>(cell.bottom - cell.top)));
}

/// The blocks along x take a box's cells, those along y share the boxes, and z is the frame.
__global__ void __launch_bounds__(kMeanWarps* kWarpLanes, kResidentMeanBlocks)
    cellMeansKernel(const __grid_constant__ PaintJob<Mosaics> job)
{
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
            storeMean(job.scene, box, column, row);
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
