// SPDX-License-Identifier: Apache-2.0
// The minimum or maximum of a box of bytes. Each pass works on words whose four bytes lie across
// its direction, so the tile is transposed in 4x4 squares between the two passes, and back after
// them.
#include "filters/box_tile.cuh"
#include "filters/packed_extremes.cuh"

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

/// Computes a run of results in groups, where Group <= taps. Each group reduces the taps common to
/// all its windows once, and then extends that outwards over the earlier and the later taps.
template <StencilOp Kind, int Group, class BytesAt>
__device__ __forceinline__ Run extremesInGroups(int taps, BytesAt bytesAt)
{
    using Value = PackedExtreme<uint8_t, Kind>;
    Run results;
#pragma unroll
    for (int first = 0; first < kExtremeRun; first += Group) {
        const auto at = [&](int i) { return Value::of(bytesAt(first + i)); };
        Value shared = at(Group - 1);
#pragma unroll 2
        for (int i = Group; i < taps; ++i)
            shared = shared.with(at(i));
        Array<Value, Group> suffixes;
        suffixes[Group - 1] = shared;
#pragma unroll
        for (int i = Group - 2; i >= 0; --i)
            suffixes[i] = suffixes[i + 1].with(at(i));
        results[first] = suffixes[0].word();
#pragma unroll
        for (int i = 1; i < Group; ++i) {
            shared = shared.with(at(taps + i - 1));
            results[first + i] = suffixes[i].with(shared).word();
        }
    }
    return results;
}

template <StencilOp Kind, class BytesAt>
__device__ __forceinline__ Run extremesOfRun(int taps, BytesAt bytesAt)
{
    if (taps >= 16)
        return extremesInGroups<Kind, 16>(taps, bytesAt);
    if (taps >= 8)
        return extremesInGroups<Kind, 8>(taps, bytesAt);
    return taps >= 4 ? extremesInGroups<Kind, 4>(taps, bytesAt)
                     : extremesInGroups<Kind, 1>(taps, bytesAt);
}

/// Transposes the 4x4 square of bytes in the four words that start at `first`.
__device__ __forceinline__ Array<uint32_t, 4> transposed(const Run& words, int first)
{
    const uint32_t low01 = __byte_perm(words[first], words[first + 1], 0x5140);
    const uint32_t high01 = __byte_perm(words[first], words[first + 1], 0x7362);
    const uint32_t low23 = __byte_perm(words[first + 2], words[first + 3], 0x5140);
    const uint32_t high23 = __byte_perm(words[first + 2], words[first + 3], 0x7362);
    return {{__byte_perm(low01, low23, 0x5410), __byte_perm(low01, low23, 0x7632),
             __byte_perm(high01, high23, 0x5410), __byte_perm(high01, high23, 0x7632)}};
}

/// The horizontal pass for one channel of a run of pixels, in a quad of four rows.
template <StencilOp Kind>
__device__ __forceinline__ void horizontalPass(const BoxTile& tile, int quad, int run)
{
    const int channels = tile.around.channels;
    const int first = run / channels * kExtremeRun * channels + run % channels;
    const uint32_t* columns = tile.intermediateRow<uint32_t>(quad) + tile.alignmentShift + first;
    const Run results =
        extremesOfRun<Kind>(tile.around.cols, [&](int i) { return columns[i * channels]; });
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

template <StencilOp Kind>
__global__ void __launch_bounds__(kBoxThreads)
    boxExtremeKernel(const __grid_constant__ BoxTile tile)
{
    waitForPreviousKernel();
    if (BoxTile::top() >= tile.around.src.rows)
        return;
    tile.verticalPass(tile.around.channels, [&](int word, int firstRow, auto bytesAt) {
        const Run rows = extremesOfRun<Kind>(tile.around.rows, bytesAt);
#pragma unroll
        for (int row = 0; row < kExtremeRun; row += 4) {
            const auto columns = transposed(rows, row);
#pragma unroll
            for (int i = 0; i < 4; ++i)
                tile.intermediateRow<uint32_t>((firstRow + row) / 4)[4 * word + i] = columns[i];
        }
    });
    const bool hasRun = threadX() < kRowQuads * kRunsPerQuad;
    if (hasRun)
        horizontalPass<Kind>(tile, threadX() % kRowQuads, threadX() / kRowQuads);
    __syncthreads();
    if (hasRun)
        writeQuad(tile, threadX() / kRunsPerQuad, threadX() % kRunsPerQuad * kExtremeRun);
}

} // namespace

bool fitsByteExtreme(const Neighbourhood& around)
{
    return mayFitBoxTile(around) && tileOfExtremes(around).shape().sharedBytes <= kMaxSharedBytes;
}

cudaError_t launchByteExtreme(const Neighbourhood& around, device::StencilOp op,
                              cudaStream_t stream)
{
    const BoxTile tile = tileOfExtremes(around);
    return op == StencilOp::Minimum
               ? launch<boxExtremeKernel<StencilOp::Minimum>>(tile.shape(), stream, tile)
               : launch<boxExtremeKernel<StencilOp::Maximum>>(tile.shape(), stream, tile);
}

} // namespace cv::warpcv::detail
