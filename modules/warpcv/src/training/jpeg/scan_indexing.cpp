// SPDX-License-Identifier: Apache-2.0
#include "training/jpeg/scan_indexing.hpp"

#include "training/jpeg/huffman_scan_checker.hpp"
#include "training/jpeg/jpeg_launch.hpp"
#include "training/jpeg/parallel.hpp"
#include "training/jpeg/restart_intervals.hpp"

namespace cv::warpcv::detail {
namespace {

/// Files are uploaded in rounds of about this size, which bounds the page-locked memory.
constexpr size_t kUploadRoundBytes = size_t{64} << 20;

/// The kernels count a scan's bits in 32 bits.
constexpr size_t kMaxScanBytes = size_t{1} << 28;

int blocksPerMcu(const Scan& scan)
{
    return scan.components[0].blocksPerMcu + static_cast<int>(scan.components.size()) - 1;
}

/// What is uploaded for a file ahead of its intervals' ends and its data.
struct ScanTables {
    CanonicalCodes huffman[kBaselineTables];
    uint8_t steps[kColorComponents][kCoefficients];
};

/// One file's part of an upload.
class ScanUpload {
public:
    ScanUpload(const JpegHeader& header, BufferLayout& uploaded, BufferLayout& entries)
        : header_(header), scan_(header.scans[0])
    {
        job_.mcus = static_cast<int>(scan_.mcus);
        job_.mcusPerInterval = scan_.restartInterval != 0 ? scan_.restartInterval : job_.mcus;
        job_.intervals = divUp(job_.mcus, job_.mcusPerInterval);
        job_.lumaBlocks = scan_.components[0].blocksPerMcu;
        job_.blocksPerMcu = blocksPerMcu(scan_);
        tablesAt_ = uploaded.add(sizeof(ScanTables));
        endsAt_ = uploaded.add(job_.intervals * sizeof(uint32_t));
        dataAt_ = uploaded.add(scan_.codedData.length + kScanPadding);
        entriesAt_ = entries.add(scan_.mcus * job_.blocksPerMcu * sizeof(BlockEntry));
    }

    /// Writes the upload to `staged`, and returns the job for when that has been copied to
    /// `uploaded`.
    IndexJob stage(uint8_t* staged, const uint8_t* uploaded, uint8_t* entries)
    {
        job_.tables = uploaded + tablesAt_;
        job_.intervalEnds = uploaded + endsAt_;
        job_.data = uploaded + dataAt_;
        job_.entries = entries + entriesAt_;
        const ScanTables tables = chooseTables();
        std::memcpy(staged + tablesAt_, &tables, sizeof tables);
        job_.bits = stageData(staged + dataAt_, staged + endsAt_);
        return job_;
    }

    /// `usedBits` is the kernel's result. The staged bytes must still be there.
    std::optional<IndexedScan> result(uint32_t usedBits) const
    {
        const size_t used = (usedBits + 7) / 8;
        if (used <= lastIntervalAt_ ||
            judgeSurplus(lastInterval_, used - lastIntervalAt_) != Integrity::Whole)
            return std::nullopt;
        return IndexedScan{job_, job_.tables + offsetof(ScanTables, steps)};
    }

private:
    /// A malformed Huffman table is left without codes, so that the kernel finds the scan
    /// irregular.
    ScanTables chooseTables()
    {
        using Class = HuffmanTable::Class;
        ScanTables tables{};
        int block = 0;
        for (const ScanComponent& component : scan_.components) {
            tables.huffman[component.dc.slot] =
                HuffmanTable::canonicalCodes(component.dc, Class::Dc).value_or(CanonicalCodes{});
            tables.huffman[kBaselineSlots + component.ac.slot] =
                HuffmanTable::canonicalCodes(component.ac, Class::Ac).value_or(CanonicalCodes{});
            std::memcpy(tables.steps[component.index], header_.steps[component.index].data,
                        kCoefficients);
            for (int i = 0; i < component.blocksPerMcu; ++i, ++block) {
                job_.dcSlots |= component.dc.slot << block;
                job_.acSlots |= component.ac.slot << block;
            }
        }
        // If all components share their tables, the codes cannot show a reader which block of an
        // MCU it is in. Nor does it then need to know.
        const auto isUniform = [&](uint32_t slots) {
            return slots == 0 || slots + 1 == 1U << block;
        };
        job_.tablePeriod = isUniform(job_.dcSlots) && isUniform(job_.acSlots) ? 1 : block;
        return tables;
    }

    /// Returns the number of bits, or 0 if an interval is empty, which the kernel would pass over.
    uint32_t stageData(uint8_t* data, uint8_t* ends)
    {
        RestartIntervals intervals(scan_.codedData);
        uint32_t bits = 0;
        for (int i = 0; i < job_.intervals; ++i) {
            lastIntervalAt_ = bits / 8;
            lastInterval_ = intervals.copyNext(data + lastIntervalAt_);
            if (lastInterval_.length == 0)
                return 0;
            bits += lastInterval_.length * 8;
            std::memcpy(ends + i * sizeof bits, &bits, sizeof bits);
        }
        return bits;
    }

    const JpegHeader& header_;
    const Scan& scan_;
    IndexJob job_{};
    size_t tablesAt_, endsAt_, dataAt_, entriesAt_;
    Bytes lastInterval_{};
    size_t lastIntervalAt_ = 0;
};

/// The files that are uploaded and indexed together.
struct Round {
    std::vector<ScanUpload> scans;
    BufferLayout uploaded;
    size_t jobsAt = 0, resultsAt = 0;
    size_t memoryAt = 0;
};

void indexRound(const Caller& caller, JpegBuffers& buffers, Round& round, uint8_t* uploaded,
                uint8_t* entries, std::vector<std::optional<IndexedScan>>& results)
{
    const size_t count = round.scans.size();
    uint8_t* staged = buffers.pageLockedMemory(caller, round.uploaded.bytes());
    auto* jobs = reinterpret_cast<IndexJob*>(staged + round.jobsAt);
    inParallel(count, [&](size_t i) { jobs[i] = round.scans[i].stage(staged, uploaded, entries); });
    uint32_t maxBits = 0;
    for (size_t i = 0; i < count; ++i)
        maxBits = std::max(maxBits, jobs[i].bits);

    cudaStream_t stream = buffers.stream();
    auto* usedBits = reinterpret_cast<uint32_t*>(staged + round.resultsAt);
    caller.check(
        cudaMemcpyAsync(uploaded, staged, round.resultsAt, cudaMemcpyHostToDevice, stream));
    caller.check(launchBlockIndex(uploaded + round.jobsAt, static_cast<int>(count), maxBits,
                                  uploaded + round.resultsAt, stream));
    caller.check(cudaMemcpyAsync(usedBits, uploaded + round.resultsAt, count * sizeof *usedBits,
                                 cudaMemcpyDeviceToHost, stream));
    caller.check(cudaStreamSynchronize(stream));
    for (size_t i = 0; i < count; ++i)
        results.push_back(round.scans[i].result(usedBits[i]));
}

} // namespace

bool suitsKernels(const JpegHeader& header)
{
    constexpr size_t kMaxBlocksPerByte = 4;
    if (!header.suitsGpu || header.scans.size() != 1)
        return false;
    const Scan& scan = header.scans[0];
    const size_t blocks = scan.mcus * blocksPerMcu(scan);
    return scan.kind == Scan::Kind::Sequential && scan.codedData.length < kMaxScanBytes &&
           blocks <= scan.codedData.length * kMaxBlocksPerByte;
}

std::vector<std::optional<IndexedScan>> indexScans(const Caller& caller, JpegBuffers& buffers,
                                                   const std::vector<const JpegHeader*>& files)
{
    if (files.empty())
        return {};
    std::vector<Round> rounds;
    BufferLayout memory;
    for (const JpegHeader* file : files) {
        if (rounds.empty() || rounds.back().uploaded.bytes() >= kUploadRoundBytes)
            rounds.emplace_back();
        rounds.back().scans.emplace_back(*file, rounds.back().uploaded, memory);
    }
    for (Round& round : rounds) {
        round.jobsAt = round.uploaded.add(round.scans.size() * sizeof(IndexJob));
        round.resultsAt = round.uploaded.add(round.scans.size() * sizeof(uint32_t));
        round.memoryAt = memory.add(round.uploaded.bytes());
    }
    uint8_t* base = buffers.memoryForScans(caller, memory.bytes());
    std::vector<std::optional<IndexedScan>> results;
    for (Round& round : rounds)
        indexRound(caller, buffers, round, base + round.memoryAt, base, results);
    return results;
}

} // namespace cv::warpcv::detail
