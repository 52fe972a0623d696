// SPDX-License-Identifier: Apache-2.0
// Every decoder writes its picture to the buffers, and one kernel then writes all the caller's
// images. So only that kernel has to follow the caller's stream, and a failure changes no image.
#include "training/jpeg/reconstruction.hpp"

#include "training/jpeg/jpeg_launch.hpp"
#include "training/jpeg/parallel.hpp"

namespace cv::warpcv::detail {
namespace {

using Route = JpegDecoding::Route;

/// A batch is decoded in rounds of at most this size, or of one picture, to bound the memory.
constexpr size_t kRoundBytes = size_t{256} << 20;

/// On an H100, several small batches at once kept the hardware busier than one large one.
constexpr size_t kFilesPerHardwareBatch = 16;
constexpr int kHardwareThreads = 4;

bool wantsHardware(const JpegDecoding& file)
{
    constexpr int kMaxSide = 16384;
    const JpegHeader& header = file.header();
    return file.request().usesHardware && file.route() == Route::Kernels &&
           header.lumaSampling.width <= 2 &&
           std::max(header.size.width, header.size.height) <= kMaxSide;
}

template <class Job>
class JobList {
public:
    void add(Job job, int tiles)
    {
        job.firstTile = std::exchange(tiles_, tiles_ + tiles);
        jobs_.push_back(job);
    }

    bool empty() const { return jobs_.empty(); }

    TiledJobs upload(const Caller& caller, uint8_t* memory, cudaStream_t stream) const
    {
        caller.check(cudaMemcpyAsync(memory, jobs_.data(), jobs_.size() * sizeof(Job),
                                     cudaMemcpyHostToDevice, stream));
        return {memory, static_cast<int>(jobs_.size()), tiles_};
    }

private:
    std::vector<Job> jobs_;
    int tiles_ = 0;
};

/// A file's picture as it is stored: planes from the kernels, or pixels from nvJPEG.
class Picture {
public:
    explicit Picture(JpegDecoding& file)
        : file_(file), header_(file.header()), triesHardware_(wantsHardware(file))
    {
        BufferLayout planes;
        for (int i = 0; file.route() == Route::Kernels && i < planeCount(); ++i)
            planesAt_[i] = planes.add(planeStep(i) * blocksOf(i).height * kBlockSide);
        const bool mayHavePixels = triesHardware_ || file.route() == Route::Nvjpeg;
        bytes_ = std::max(planes.bytes(), mayHavePixels ? pixelStep() * header_.size.height : 0);
    }

    JpegDecoding& file() const { return file_; }
    bool triesHardware() const { return triesHardware_; }
    size_t bytes() const { return bytes_; }
    void setMemory(uint8_t* memory) { memory_ = memory; }
    void notePixels() { hasPixels_ = true; }

    Nvjpeg::Format format() const
    {
        const Nvjpeg::Format color =
            file_.request().rgb ? Nvjpeg::Format::Rgb : Nvjpeg::Format::Bgr;
        return planeCount() == 1 ? Nvjpeg::Format::Gray : color;
    }

    Nvjpeg::Picture forNvjpeg() const
    {
        return {file_.fileForNvjpeg(),
                {{memory_, pixelStep()}, header_.size.width, header_.size.height}};
    }

    void addJobs(JobList<PlaneJob>& planes, JobList<PictureJob>& pictures) const
    {
        if (!hasPixels_ && file_.route() != Route::Kernels)
            return;
        PictureJob job = pictureJob();
        if (hasPixels_)
            job.planes[0] = {memory_, pixelStep()};
        for (int i = 0; !hasPixels_ && i < planeCount(); ++i) {
            const PlaneJob plane = planeJob(i);
            planes.add(plane, divUp(plane.blocks, PlaneJob::kBlocksPerTile));
            job.planes[i] = plane.plane;
        }
        pictures.add(job, divUp(job.image.cols, PictureJob::kTileSide) *
                              divUp(job.image.rows, PictureJob::kTileSide));
    }

private:
    /// A grey image needs no chroma.
    int planeCount() const { return std::min(header_.components, file_.image().channels()); }

    Size samplingOf(int component) const
    {
        return component == 0 ? header_.lumaSampling : Size(1, 1);
    }

    Size blocksOf(int component) const
    {
        const Size mcu = header_.lumaSampling * kBlockSide;
        return {divUp(header_.size.width, mcu.width) * samplingOf(component).width,
                divUp(header_.size.height, mcu.height) * samplingOf(component).height};
    }

    size_t planeStep(int component) const
    {
        return alignSize(blocksOf(component).width * kBlockSide, BufferLayout::kAlignment);
    }

    size_t pixelStep() const
    {
        return alignSize(header_.size.width * planeCount(), BufferLayout::kAlignment);
    }

    PlaneJob planeJob(int component) const
    {
        const IndexJob& scan = file_.scan().job;
        const int acTable = kBaselineSlots + header_.scans[0].components[component].ac.slot;
        PlaneJob job{};
        job.blocksAcross = blocksOf(component).width;
        job.blocks = blocksOf(component).area();
        job.mcuWidth = samplingOf(component).width;
        job.mcuHeight = samplingOf(component).height;
        job.firstInMcu = component == 0 ? 0 : scan.lumaBlocks + component - 1;
        job.blocksPerMcu = scan.blocksPerMcu;
        job.mcusPerInterval = scan.mcusPerInterval;
        job.data = scan.data;
        job.entries = scan.entries;
        job.acTable = scan.tables + acTable * sizeof(CanonicalCodes);
        job.steps = file_.scan().steps + component * kCoefficients;
        job.plane = {memory_ + planesAt_[component], planeStep(component)};
        return job;
    }

    PictureJob pictureJob() const
    {
        using Source = PictureJob::Source;
        const cuda::GpuMat& image = file_.image();
        const Source color = hasPixels_ ? Source::Interleaved : Source::YCbCr;
        const int flips = (header_.orientation - 1) % 4;
        PictureJob job{};
        job.source = planeCount() == 1 ? Source::Gray : color;
        job.cols = header_.size.width;
        job.rows = header_.size.height;
        job.chromaX = header_.lumaSampling.width;
        job.chromaY = header_.lumaSampling.height;
        job.channels = image.channels();
        job.rgb = file_.request().rgb;
        job.transposes = header_.isTransposed();
        job.flipsAcross = flips == 1 || flips == 2;
        job.flipsDown = flips >= 2;
        job.image = {{image.data, image.step}, image.cols, image.rows};
        return job;
    }

    JpegDecoding& file_;
    const JpegHeader& header_;
    bool triesHardware_;
    bool hasPixels_ = false;
    size_t planesAt_[kColorComponents]{};
    size_t bytes_;
    uint8_t* memory_ = nullptr;
};

/// The kernels later decode whatever the hardware refuses.
void decodeInHardware(const Caller& caller, Nvjpeg& hardware, std::vector<Picture>& round)
{
    // All the pictures of one of nvJPEG's batches have the same format.
    std::vector<std::vector<Picture*>> batches;
    for (const auto format : {Nvjpeg::Format::Bgr, Nvjpeg::Format::Rgb, Nvjpeg::Format::Gray}) {
        size_t count = 0;
        for (Picture& picture : round) {
            if (!picture.triesHardware() || picture.format() != format)
                continue;
            if (count++ % kFilesPerHardwareBatch == 0)
                batches.emplace_back();
            batches.back().push_back(&picture);
        }
    }
    const int threads = std::min(threadsFor(batches.size()), kHardwareThreads);
    if (!hardware.ensureWorkers(caller, threads))
        return;
    shareAmong(threads, batches.size(), [&](size_t index, int thread) {
        const std::vector<Picture*>& batch = batches[index];
        std::vector<Nvjpeg::Picture> pictures(batch.size());
        std::transform(batch.begin(), batch.end(), pictures.begin(),
                       std::mem_fn(&Picture::forNvjpeg));
        if (hardware.decodeBatch(caller, thread, pictures, batch[0]->format()))
            std::for_each(batch.begin(), batch.end(), std::mem_fn(&Picture::notePixels));
    });
}

void decodeWithNvjpeg(const Caller& caller, Nvjpeg& nvjpeg, std::vector<Picture>& round)
{
    std::vector<Picture*> pictures;
    for (Picture& picture : round) {
        if (picture.file().route() == Route::Nvjpeg)
            pictures.push_back(&picture);
    }
    const int threads = threadsFor(pictures.size());
    // If nvJPEG is not installed, only the files that need it are refused.
    for (const Picture* picture : pictures)
        picture->file().attempt([&] { nvjpeg.ensureWorkers(caller, threads); });
    shareAmong(threads, pictures.size(), [&](size_t index, int thread) {
        Picture& picture = *pictures[index];
        picture.file().attempt([&] {
            if (nvjpeg.decode(caller, thread, picture.forNvjpeg(), picture.format()))
                picture.notePixels();
            else
                picture.file().leaveToHost(caller);
        });
    });
}

void reconstructRound(const Call& call, JpegResources& resources, std::vector<Picture>& round)
{
    BufferLayout layout;
    const size_t planeJobsAt = layout.add(round.size() * kColorComponents * sizeof(PlaneJob));
    const size_t pictureJobsAt = layout.add(round.size() * sizeof(PictureJob));
    std::vector<size_t> offsets(round.size());
    for (size_t i = 0; i < round.size(); ++i)
        offsets[i] = layout.add(round[i].bytes());
    JpegBuffers& buffers = resources.buffers;
    uint8_t* memory = buffers.memoryForPictures(call, layout.bytes());
    for (size_t i = 0; i < round.size(); ++i)
        round[i].setMemory(memory + offsets[i]);

    decodeInHardware(call, resources.hardware, round);
    decodeWithNvjpeg(call, resources.nvjpeg, round);

    JobList<PlaneJob> planes;
    JobList<PictureJob> pictures;
    for (const Picture& picture : round)
        picture.addJobs(planes, pictures);
    if (pictures.empty())
        return;
    cudaStream_t stream = buffers.stream();
    const TiledJobs pictureJobs = pictures.upload(call, memory + pictureJobsAt, stream);
    if (!planes.empty())
        call.check(launchInverseDct(planes.upload(call, memory + planeJobsAt, stream), stream));
    buffers.handOverPictures(call, [&] { call.check(launchPictures(pictureJobs, call.stream())); });
}

} // namespace

JpegResources::JpegResources(const Caller& caller)
    : buffers(caller), nvjpeg(caller, Nvjpeg::Backend::Default),
      hardware(caller, Nvjpeg::Backend::Hardware)
{
}

void reconstruct(const Call& call, JpegResources& resources, std::vector<JpegDecoding>& files)
{
    std::vector<std::vector<Picture>> rounds;
    size_t bytes = 0;
    for (JpegDecoding& file : files) {
        if (file.route() != Route::Kernels && file.route() != Route::Nvjpeg)
            continue;
        const Picture picture(file);
        bytes += picture.bytes();
        if (rounds.empty() || bytes > kRoundBytes) {
            rounds.emplace_back();
            bytes = picture.bytes();
        }
        rounds.back().push_back(picture);
    }
    for (std::vector<Picture>& round : rounds) {
        // Earlier rounds have written their images, so the call as a whole can no longer fail.
        try {
            reconstructRound(call, resources, round);
        } catch (const Exception& error) {
            for (const Picture& picture : round)
                picture.file().refuse(error);
        }
    }
}

} // namespace cv::warpcv::detail
