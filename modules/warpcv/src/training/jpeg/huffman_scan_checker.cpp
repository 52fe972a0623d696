// SPDX-License-Identifier: Apache-2.0
// The codes are those of ITU-T T.81, annexes F, G and H.
#include "training/jpeg/huffman_scan_checker.hpp"

#include "training/jpeg/bit_reader.hpp"

#include <algorithm>

namespace cv::warpcv::detail {
namespace {

using Code = HuffmanCode;
using Kind = Scan::Kind;

/// Skips the blocks of one restart interval. It continues after an invalid code, because a file
/// that has lost a piece often has one at the join, and only the count of blocks shows the loss.
class HuffmanSkipper {
public:
    explicit HuffmanSkipper(Bytes data) : bits_(data.data) {}

    size_t position() const { return bits_.position(); }
    bool wasRegular() const { return regular_ && endOfBandRun_ == 0; }

    /// A lossless difference of size 16 has no extra bits.
    void skipDifference(const HuffmanTable& table)
    {
        const Code code = peekCode(table);
        bits_.skip(code.length + code.size());
    }

    void skipDcRefinement() { bits_.skip(1); }

    void skipSequentialAc(const HuffmanTable& table)
    {
        constexpr int kEndOfBlock = HuffmanTable::Group::kEndOfBlock;
        int k = 1;
        while (k < kCoefficients) {
            const HuffmanTable::Group group = table.group(bits_.peek(HuffmanTable::kLookupBits));
            // A group that includes the last coefficient may also include codes of the next block.
            if (((k + group.advance) & kCoefficients) == 0) {
                bits_.skip(group.bits);
                k += group.advance;
            } else {
                const Code code = peekCode(table);
                bits_.skip(code.length + code.size());
                k += code.endsBlock() ? kEndOfBlock : code.run() + 1;
                require(k <= kCoefficients || code.endsBlock());
            }
        }
    }

    void skipFirstAc(const HuffmanTable& table, int first, int last, NonZeroMask& mask)
    {
        for (int k = first; k <= last && endOfBandRun_ == 0; ++k) {
            const Code code = peekCode(table);
            bits_.skip(code.length + code.size());
            if (code.endsBlock()) {
                readEndOfBandRun(code);
                break;
            }
            k += code.run();
            require(k <= last);
            if (code.size() != 0)
                mask |= NonZeroMask{1} << std::min(k, kCoefficients - 1);
        }
        endOfBandRun_ -= endOfBandRun_ != 0 ? 1 : 0;
    }

    /// A zero run counts only coefficients that are still zero. Each other one has a correction
    /// bit.
    void skipAcRefinement(const HuffmanTable& table, int first, int last, NonZeroMask& mask)
    {
        NonZeroMask zeros = ~mask & bandMask(first, last);
        int k = first;
        while (k <= last && endOfBandRun_ == 0) {
            const Code code = peekCode(table);
            const int signBits = code.size() != 0 ? 1 : 0;
            require(code.size() <= 1);
            if (code.endsBlock()) {
                bits_.skip(code.length);
                readEndOfBandRun(code);
                break;
            }
            for (int i = 0; i < code.run(); ++i)
                zeros &= zeros - 1;
            if (zeros == 0) {
                regular_ = false;
                bits_.skip(code.length + signBits);
                break;
            }
            const int target = __builtin_ctzll(zeros);
            bits_.skip(code.length + signBits);
            bits_.skipMany(target - k - code.run());
            mask |= static_cast<NonZeroMask>(signBits) << target;
            zeros &= zeros - 1;
            k = target + 1;
        }
        if (const NonZeroMask rest = k <= last ? mask & bandMask(k, last) : 0; rest != 0)
            bits_.skipMany(__builtin_popcountll(rest));
        endOfBandRun_ -= endOfBandRun_ != 0 ? 1 : 0;
    }

private:
    void require(bool condition) { regular_ = regular_ && condition; }

    Code peekCode(const HuffmanTable& table)
    {
        const Code code = table.code(bits_.peek(kMaxCodeLength));
        require(code.isValid());
        return code;
    }

    void readEndOfBandRun(Code code)
    {
        endOfBandRun_ = (1U << code.run()) + bits_.read(code.run());
    }

    BitReader bits_;
    unsigned endOfBandRun_ = 0; ///< The blocks, from this one, that have no further code.
    bool regular_ = true;
};

/// Calls `skipBlock(skipper, mcu, tables)` for each block.
template <class Blocks, class SkipBlock>
Integrity checkBlocks(Bytes data, int64_t mcus, const Blocks& blocks, SkipBlock skipBlock)
{
    HuffmanSkipper skipper(data);
    for (int64_t mcu = 0; mcu < mcus; ++mcu) {
        for (const auto& tables : blocks) {
            skipBlock(skipper, mcu, tables);
            if (skipper.position() > data.length * 8)
                return Integrity::Truncated;
        }
    }
    return std::max(judgeSurplus(data, (skipper.position() + 7) / 8),
                    skipper.wasRegular() ? Integrity::Whole : Integrity::Irregular);
}

} // namespace

Integrity judgeSurplus(Bytes data, size_t used)
{
    // Some cameras leave a few stray bytes before a marker, and some pad with zeros.
    constexpr size_t kMaxStrayBytes = 8;
    // Zeros are valid codes, so the zeros that pad an unfinished download seem to complete it. Real
    // blocks can end in this many zero bytes too, but then no more follow.
    constexpr size_t kMaxFinalZeros = 2;
    if (used == data.length)
        return Integrity::Whole;
    const size_t zerosBegin = data.withoutFinalZeros().length;
    if (used > zerosBegin + kMaxFinalZeros)
        return Integrity::Truncated;
    return zerosBegin <= used + kMaxStrayBytes ? Integrity::Whole : Integrity::Irregular;
}

HuffmanScanChecker::HuffmanScanChecker(const Scan& scan) : scan_(scan)
{
    for (const ScanComponent& component : scan.components)
        blocks_.insert(
            blocks_.end(), component.blocksPerMcu,
            {scan.usesDcTables() ? lookUp(component.dc, HuffmanTable::Class::Dc) : nullptr,
             scan.usesAcTables() ? lookUp(component.ac, HuffmanTable::Class::Ac) : nullptr});
}

const HuffmanTable* HuffmanScanChecker::lookUp(const EntropyTable& table,
                                               HuffmanTable::Class tableClass)
{
    std::optional<HuffmanTable>& built = tables_[{tableClass, table.slot}];
    if (!built) {
        if (const auto codes = HuffmanTable::canonicalCodes(table, tableClass))
            built.emplace(*codes);
        if (built && scan_.kind == Kind::Sequential && tableClass == HuffmanTable::Class::Ac)
            built->buildGroups();
    }
    lacksTable_ = lacksTable_ || !built;
    return built ? &*built : nullptr;
}

Integrity HuffmanScanChecker::checkInterval(Bytes data, int64_t mcus, NonZeroMask* masks) const
{
    if (lacksTable_)
        return Integrity::Irregular;
    const auto check = [&](auto skipBlock) { return checkBlocks(data, mcus, blocks_, skipBlock); };
    const int first = scan_.first;
    const int last = scan_.last;
    switch (scan_.kind) {
    case Kind::Sequential:
        return check([](HuffmanSkipper& skipper, int64_t /*mcu*/, BlockTables tables) {
            skipper.skipDifference(*tables.dc);
            skipper.skipSequentialAc(*tables.ac);
        });
    case Kind::DcRefinement:
        return check([](HuffmanSkipper& skipper, int64_t /*mcu*/, BlockTables /*tables*/) {
            skipper.skipDcRefinement();
        });
    case Kind::AcFirst:
        return check([=](HuffmanSkipper& skipper, int64_t mcu, BlockTables tables) {
            skipper.skipFirstAc(*tables.ac, first, last, masks[mcu]);
        });
    case Kind::AcRefinement:
        return check([=](HuffmanSkipper& skipper, int64_t mcu, BlockTables tables) {
            skipper.skipAcRefinement(*tables.ac, first, last, masks[mcu]);
        });
    default:
        return check([](HuffmanSkipper& skipper, int64_t /*mcu*/, BlockTables tables) {
            skipper.skipDifference(*tables.dc);
        });
    }
}

} // namespace cv::warpcv::detail
