// SPDX-License-Identifier: Apache-2.0
// The least or greatest of a box of bytes. A word holds four bytes that lie across the way of a
// walk, so the tile is transposed in fours between the two passes, and back after them.
#include "filters/box_tile.cuh"

namespace cv::warpcv::detail {
namespace {

using namespace device;

constexpr int kExtremeRun = 16;
constexpr int kRowQuads = kBoxRows / 4;
constexpr int kRunsPerQuad = kBoxBytes / kExtremeRun;
constexpr int kQuadStep = 4 * kBoxBytes + kStagingChunk;
static_assert(kExtremeRun == kBoxStripRows && kExtremeRun == kStagingChunk);
static_assert(kQuadStep <= 4 * BoxTile::kResultStep);

using Run = Array<uint32_t, kExtremeRun>;

BoxTile tileOfExtremes(const Neighbourhood& around)
{
    return {around, 4, kRowQuads};
}

/// Four bytes, each as the high byte of a half word, whose comparison its low byte cannot change.
template <Fold Kind>
struct Extreme {
    uint32_t even, odd;

    __device__ static Extreme of(uint32_t bytes) { return {bytes << 8, bytes}; }

    __device__ Extreme with(const Extreme& other) const
    {
        if constexpr (Kind == Fold::Least)
            return {__vminu2(even, other.even), __vminu2(odd, other.odd)};
        else
            return {__vmaxu2(even, other.even), __vmaxu2(odd, other.odd)};
    }

    __device__ uint32_t bytes() const { return __byte_perm(even, odd, 0x7351); }
};

/// Takes the results in groups, none longer than the window. A group folds the taps that all its
/// windows have once, and then those before and those after, each outwards.
template <Fold Kind, int Group, class BytesAt>
__device__ __forceinline__ Run foldInGroups(int taps, BytesAt bytesAt)
{
    using Value = Extreme<Kind>;
    Run results;
#pragma unroll
    for (int first = 0; first < kExtremeRun; first += Group) {
        const auto at = [&](int i) { return Value::of(bytesAt(first + i)); };
        Value shared = at(Group - 1);
#pragma unroll 2
        for (int i = Group; i < taps; ++i)
            shared = shared.with(at(i));
        Array<Value, Group> leading;
        leading[Group - 1] = shared;
#pragma unroll
        for (int i = Group - 2; i >= 0; --i)
            leading[i] = leading[i + 1].with(at(i));
        results[first] = leading[0].bytes();
#pragma unroll
        for (int i = 1; i < Group; ++i) {
            shared = shared.with(at(taps + i - 1));
            results[first + i] = leading[i].with(shared).bytes();
        }
    }
    return results;
}

template <Fold Kind, class BytesAt>
__device__ __forceinline__ Run foldRun(int taps, BytesAt bytesAt)
{
    if (taps >= 16)
        return foldInGroups<Kind, 16>(taps, bytesAt);
    if (taps >= 8)
        return foldInGroups<Kind, 8>(taps, bytesAt);
    return taps >= 4 ? foldInGroups<Kind, 4>(taps, bytesAt) : foldInGroups<Kind, 1>(taps, bytesAt);
}

/// Of the four words from `first` on, as a square of bytes.
__device__ __forceinline__ Array<uint32_t, 4> transposed(const Run& words, int first)
{
    const uint32_t low01 = __byte_perm(words[first], words[first + 1], 0x5140);
    const uint32_t high01 = __byte_perm(words[first], words[first + 1], 0x7362);
    const uint32_t low23 = __byte_perm(words[first + 2], words[first + 3], 0x5140);
    const uint32_t high23 = __byte_perm(words[first + 2], words[first + 3], 0x7362);
    return {{__byte_perm(low01, low23, 0x5410), __byte_perm(low01, low23, 0x7632),
             __byte_perm(high01, high23, 0x5410), __byte_perm(high01, high23, 0x7632)}};
}

/// One channel of a run of pixels in four rows.
template <Fold Kind>
__device__ __forceinline__ void foldAcross(const BoxTile& tile, int quad, int run)
{
    const int channels = tile.around.channels;
    const int first = run / channels * kExtremeRun * channels + run % channels;
    const uint32_t* columns = tile.foldedRow<uint32_t>(quad) + tile.lead + first;
    const Run results =
        foldRun<Kind>(tile.around.cols, [&](int i) { return columns[i * channels]; });
#pragma unroll
    for (int i = 0; i < kExtremeRun; ++i)
        sharedArray<uint32_t>(quad * kQuadStep)[first + i * channels] = results[i];
}

__device__ __forceinline__ void writeQuad(const BoxTile& tile, int quad, int byte)
{
    const auto columns = loadShared<Run>(quad * kQuadStep + 4 * byte);
    Array<Words<kStagingChunk>, 4> rows;
#pragma unroll
    for (int word = 0; word < 4; ++word) {
        const auto square = transposed(columns, 4 * word);
#pragma unroll
        for (int row = 0; row < 4; ++row)
            rows[row][word] = square[row];
    }
#pragma unroll
    for (int row = 0; row < 4; ++row)
        tile.write(byte, 4 * quad + row, rows[row]);
}

template <Fold Kind>
__global__ void __launch_bounds__(kBoxThreads)
    boxExtremeKernel(const __grid_constant__ BoxTile tile)
{
    waitForPreviousKernel();
    if (BoxTile::top() >= tile.around.src.rows)
        return;
    tile.foldColumns(tile.around.channels, [&](int word, int firstRow, auto bytesAt) {
        const Run rows = foldRun<Kind>(tile.around.rows, bytesAt);
#pragma unroll
        for (int row = 0; row < kExtremeRun; row += 4) {
            const auto columns = transposed(rows, row);
#pragma unroll
            for (int i = 0; i < 4; ++i)
                tile.foldedRow<uint32_t>((firstRow + row) / 4)[4 * word + i] = columns[i];
        }
    });
    const bool hasRun = threadX() < kRowQuads * kRunsPerQuad;
    if (hasRun)
        foldAcross<Kind>(tile, threadX() % kRowQuads, threadX() / kRowQuads);
    __syncthreads();
    if (hasRun)
        writeQuad(tile, threadX() / kRunsPerQuad, threadX() % kRunsPerQuad * kExtremeRun);
}

} // namespace

bool fitsByteExtreme(const Neighbourhood& around)
{
    return mayFitBoxTile(around) && tileOfExtremes(around).shape().sharedBytes <= kMaxSharedBytes;
}

cudaError_t launchByteExtreme(const Neighbourhood& around, device::Fold fold, cudaStream_t stream)
{
    const BoxTile tile = tileOfExtremes(around);
    return fold == Fold::Least
               ? launch<boxExtremeKernel<Fold::Least>>(tile.shape(), stream, tile)
               : launch<boxExtremeKernel<Fold::Greatest>>(tile.shape(), stream, tile);
}

} // namespace cv::warpcv::detail
