// SPDX-License-Identifier: Apache-2.0
// The statistical models are those of ITU-T T.81, annexes F and G.
#include "training/jpeg/arithmetic_scan_checker.hpp"

#include "training/jpeg/arithmetic_decoder.hpp"

#include <array>

namespace cv::warpcv::detail {
namespace {

using BitModel = ArithmeticDecoder::BitModel;
using Kind = Scan::Kind;

/// For each power of two, the contexts for whether a magnitude is at least that large, and for the
/// magnitude's lower bits.
struct MagnitudeContexts {
    static constexpr int kMaxBits = 15;
    std::array<BitModel, kMaxBits + 1> isWider, lowerBits;
};

struct DcContexts {
    /// The class of the component's previous difference. Each negative class is the positive one
    /// plus 1.
    enum Class { kZero = 0, kSmall = 1, kLarge = 3, kClasses = 5 };

    struct {
        BitModel isNonZero, isNegative, exceedsOne[2];
    } after[kClasses];
    MagnitudeContexts magnitude;
};

struct AcContexts {
    struct {
        BitModel endsBlock, isNonZero, magnitude;
    } at[kCoefficients];
    MagnitudeContexts lowBand, highBand;
};

/// Skips the blocks of one restart interval. Each method returns false for an invalid code.
class BlockSkipper {
public:
    BlockSkipper(const Scan& scan, Bytes data) : scan_(scan), decoder_(data) {}

    const ArithmeticDecoder& decoder() const { return decoder_; }

    bool skipBlock(const ScanComponent& component, NonZeroMask& mask)
    {
        switch (scan_.kind) {
        case Kind::Sequential:
            return skipDifference(component) && skipFirstAc(component.ac, 1, mask);
        case Kind::DcRefinement:
            decoder_.skipEvenDecision();
            return true;
        case Kind::AcFirst:
            return skipFirstAc(component.ac, scan_.first, mask);
        case Kind::AcRefinement:
            return skipAcRefinement(ac_[component.ac.slot], mask);
        default:
            return skipDifference(component);
        }
    }

private:
    /// On entry, `bits` is the known minimum width of the magnitude minus one. On return, it is the
    /// actual width.
    bool skipMagnitude(MagnitudeContexts& contexts, int& bits)
    {
        while (decoder_.decode(contexts.isWider[bits])) {
            if (++bits > MagnitudeContexts::kMaxBits)
                return false;
        }
        for (int i = 1; i < bits; ++i)
            decoder_.decode(contexts.lowerBits[bits]);
        return true;
    }

    bool skipDifference(const ScanComponent& component)
    {
        constexpr int kDefaultBounds = 0x10;
        DcContexts& contexts = dc_[component.dc.slot];
        int& previous = previousClass_[component.index];
        auto& own = contexts.after[previous];
        previous = DcContexts::kZero;
        if (!decoder_.decode(own.isNonZero))
            return true;
        const int sign = decoder_.decode(own.isNegative) ? 1 : 0;
        int bits = decoder_.decode(own.exceedsOne[sign]) ? 1 : 0;
        if (bits != 0 && !skipMagnitude(contexts.magnitude, bits))
            return false;
        const int bounds = conditioning(component.dc, kDefaultBounds);
        if (bits >= (bounds & 15))
            previous = (bits > bounds >> 4 ? DcContexts::kLarge : DcContexts::kSmall) + sign;
        return true;
    }

    bool skipFirstAc(const EntropyTable& table, int first, NonZeroMask& mask)
    {
        constexpr int kDefaultLowBandEnd = 5;
        const int lowBandEnd = conditioning(table, kDefaultLowBandEnd);
        AcContexts& contexts = ac_[table.slot];
        for (int k = first; k <= scan_.last && !decoder_.decode(contexts.at[k].endsBlock); ++k) {
            while (!decoder_.decode(contexts.at[k].isNonZero)) {
                if (++k > scan_.last)
                    return false;
            }
            mask |= NonZeroMask{1} << k;
            decoder_.skipEvenDecision();
            // One context serves for both of the first two decisions.
            int bits = 0;
            while (bits < 2 && decoder_.decode(contexts.at[k].magnitude))
                ++bits;
            if (bits == 2 &&
                !skipMagnitude(k <= lowBandEnd ? contexts.lowBand : contexts.highBand, bits))
                return false;
        }
        return true;
    }

    bool skipAcRefinement(AcContexts& contexts, NonZeroMask& mask)
    {
        const NonZeroMask earlier = mask & bandMask(scan_.first, scan_.last);
        const auto wasNonZero = [&](int k) { return (earlier >> k & 1) != 0; };
        for (int k = scan_.first; k <= scan_.last; ++k) {
            if (earlier >> k == 0 && decoder_.decode(contexts.at[k].endsBlock))
                break;
            while (!wasNonZero(k) && !decoder_.decode(contexts.at[k].isNonZero)) {
                if (++k > scan_.last)
                    return false;
            }
            if (wasNonZero(k))
                decoder_.decode(contexts.at[k].magnitude);
            else
                decoder_.skipEvenDecision();
            mask |= NonZeroMask{1} << k;
        }
        return true;
    }

    static int conditioning(const EntropyTable& table, int byDefault)
    {
        return table.definition.length != 0 ? table.definition.byte(0) : byDefault;
    }

    const Scan& scan_;
    ArithmeticDecoder decoder_;
    std::array<DcContexts, kTableSlots> dc_{};
    std::array<AcContexts, kTableSlots> ac_{};
    std::array<int, kMaxComponents> previousClass_{};
};

} // namespace

Integrity ArithmeticScanChecker::checkInterval(Bytes data, int64_t mcus, NonZeroMask* masks) const
{
    BlockSkipper skipper(scan_, data);
    NonZeroMask unused = 0;
    for (int64_t mcu = 0; mcu < mcus; ++mcu) {
        for (const ScanComponent& component : scan_.components) {
            for (int block = 0; block < component.blocksPerMcu; ++block) {
                // Unlike Huffman codes, arithmetic codes never resynchronise after an invalid one,
                // so the rest of the interval is lost.
                if (!skipper.skipBlock(component, masks != nullptr ? masks[mcu] : unused) ||
                    skipper.decoder().ranOut())
                    return Integrity::Truncated;
            }
        }
    }
    return skipper.decoder().hasUnreadData() ? Integrity::Irregular : Integrity::Whole;
}

} // namespace cv::warpcv::detail
