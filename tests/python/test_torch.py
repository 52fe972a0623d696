"""PyTorch's tensors, streams, allocator and graphs."""

import io
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import pytest
from binding import needs_own_classes, real_library, warpcv

torch = real_library("torch")
torchvision = real_library("torchvision")
Image = real_library("PIL.Image")

# About a fifth of a second, in which anything that is out of order happens first.
BUSY_CYCLES = 400_000_000
TRANSFORM = torchvision.models.ResNet18_Weights.IMAGENET1K_V1.transforms()


@pytest.fixture
def tensor(pixels):
    result = torch.from_numpy(pixels).cuda()
    # A kernel's first launch waits while its code is loaded.
    warpcv.flip(result, 0)
    result.clone().zero_().flip(0)
    torch.cuda.synchronize()
    return result


def test_tensors_of_every_layout(tensor):
    planar = tensor.permute(2, 0, 1)
    for source, axis in (
        (tensor, 0),
        (tensor[2:9, 3:20], 0),
        (planar, 1),
        (planar.contiguous(), 1),
        (torch.stack([planar, planar]).half(), 2),
        (tensor.float().requires_grad_(), 0),
        (tensor.cpu(), 0),
    ):
        result = warpcv.flip(source, 0)
        assert result.device == source.device and torch.equal(result, source.flip(axis))
    bright = tensor[..., 0] > 127
    assert torch.equal(warpcv.copyTo(tensor, mask=bright), tensor * bright[..., None])
    assert warpcv.sum(tensor)[:3] == tuple(tensor.sum((0, 1)).tolist())


def test_memory_is_shared_and_comes_from_torch(tensor, image):
    assert warpcv.asGpuMat(tensor).cudaPtr() == tensor.data_ptr()
    assert torch.from_dlpack(warpcv.Tensor(image)).data_ptr() == image.cudaPtr()
    before = torch.cuda.memory_allocated()
    param = warpcv.Image2BlobParams(ddepth=warpcv.DEPTH_16BF)
    blob = warpcv.blobFromImageWithParams(tensor, param)
    assert torch.cuda.memory_allocated() > before
    assert torch.equal(blob, tensor.permute(2, 0, 1)[None].bfloat16())


@pytest.mark.parametrize("own_stream", [False, True])
@pytest.mark.parametrize("given", [None, torch.cuda.Stream, cv2.cuda.Stream])
def test_a_call_is_in_order_with_the_current_stream_and_does_not_wait(tensor, own_stream, given):
    current = torch.cuda.Stream() if own_stream else torch.cuda.default_stream()
    stream = given and given()
    with torch.cuda.stream(current):
        source = torch.zeros_like(tensor)
        room = [torch.empty_like(tensor) for _ in range(4)]
        del room
        torch.cuda._sleep(BUSY_CYCLES)
        source.copy_(tensor)
        result = warpcv.flip(source, 0, stream=stream).clone()
        source.zero_()
        assert not current.query()
        assert torch.equal(result, tensor.flip(0))


@pytest.mark.parametrize("is_current", [False, True])
def test_a_dropped_input_is_not_reused_under_queued_work(tensor, is_current):
    side, source = torch.cuda.Stream(), tensor.clone()
    torch.cuda.synchronize()
    with torch.cuda.stream(side):
        torch.empty_like(tensor)
        torch.cuda._sleep(BUSY_CYCLES)
    with torch.cuda.stream(side if is_current else None):
        result = warpcv.flip(source, 0, stream=None if is_current else side)
    del source
    overwritten = [torch.zeros_like(tensor) for _ in range(64)]
    torch.cuda.synchronize()
    assert torch.equal(result, tensor.flip(0)) and len(overwritten) == 64


def test_detections_follow_the_stream_that_wrote_them():
    head = torch.zeros(1, 5, 189, device="cuda")
    box = torch.tensor([6, 4, 4, 2, 0.9], device="cuda")
    detections = warpcv.decodeDetections(head)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(BUSY_CYCLES)
        head[0, :, 7] = box
        warpcv.decodeDetections(head, detections=detections)
    assert [found.anchor for found in detections.download(0)] == [7]


def test_threads_on_their_own_streams(tensor):
    def work(seed):
        with torch.cuda.stream(torch.cuda.Stream()):
            results = [warpcv.flip(tensor + (seed + turn), 1) for turn in range(200)]
            return all(
                torch.equal(result, (tensor + (seed + turn)).flip(1))
                for turn, result in enumerate(results)
            )

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(work, range(8)))


@pytest.mark.parametrize("own_stream", [False, True])
def test_torchs_kernels_and_allocator_inside_a_fusion_scope(tensor, own_stream):
    def frame(offset):
        floats = warpcv.convertTo(tensor + offset, cv2.CV_32F, alpha=1 / 255)
        squares = warpcv.sqr(warpcv.subtractWithScalar(floats, (0.5, 0.4, 0.3)))
        floats.zero_()
        product = squares[..., 0] @ squares[..., 1].T
        return warpcv.sqrt(warpcv.abs(product)).cpu()

    with torch.cuda.stream(torch.cuda.Stream() if own_stream else None):
        for offset in range(20):
            expected = frame(offset)
            with warpcv.Fusion(warpcv.Fusion.WAIT_FOR_COMPILER) as scope:
                assert torch.equal(frame(offset), expected)
    assert "Fused: convertTo, subtract, sqr" in scope.report()


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Made-up pictures, and any photographs in the folder that WARPCV_PICTURES names."""
    folder = tmp_path_factory.mktemp("pictures")
    random = np.random.default_rng(3)
    for index, size in enumerate([(500, 375), (333, 500), (640, 427), (257, 261), (1280, 720)] * 4):
        picture = cv2.resize(random.integers(0, 256, (12, 16, 3), np.uint8), size)
        Image.fromarray(picture).save(folder / f"{index}.jpg", subsampling=index % 3, quality=90)
    photographs = Path(os.environ.get("WARPCV_PICTURES", folder))
    return sorted({*folder.glob("*.jpg"), *photographs.glob("*.jpg")})


@pytest.fixture(scope="module")
def model():
    """A ResNet-18, with the weights in the file that WARPCV_RESNET18 names, or else random ones."""
    torch.manual_seed(0)
    network = torchvision.models.resnet18()
    if "WARPCV_RESNET18" in os.environ:
        network.load_state_dict(torch.load(os.environ["WARPCV_RESNET18"]))
    return network.cuda().eval().requires_grad_(False)


@pytest.fixture(scope="module")
def loader():
    sys.path.append(str(Path(__file__).parents[2] / "samples"))
    import torch_loader

    return torch_loader


def decoded(file):
    like = torch.empty(0, device="cuda")
    return warpcv.JpegDecoder().decode(file.read_bytes(), warpcv.JPEG_COLOR_RGB, like=like)


def on_pillow(image):
    return TRANSFORM(Image.fromarray(image.cpu().numpy()))


@needs_own_classes
def test_a_threaded_loader_gives_torchvisions_tensors(files, model, loader):
    blobs = torch.cat(list(loader.batches(files, batch_size=3, workers=4)))
    same_pixels = torch.stack([on_pillow(decoded(file)) for file in files]).cuda()
    assert (blobs - same_pixels).abs().max() < 1e-6
    assert torch.equal(model(blobs).argmax(1), model(same_pixels).argmax(1))

    # nvJPEG and libjpeg round differently: see docs/jpeg.md.
    opened = (Image.open(io.BytesIO(file.read_bytes())).convert("RGB") for file in files)
    pillow = torch.stack([TRANSFORM(picture) for picture in opened]).cuda()
    levels = (blobs - pillow).abs() * 255 * torch.tensor(TRANSFORM.std).cuda()[:, None, None]
    agreeing = int((model(blobs).argmax(1) == model(pillow).argmax(1)).sum())
    print(
        f"From Pillow's decoder: {levels.max():.1f} levels at most, {levels.mean():.3f} on average"
    )
    print(f"The same class for {agreeing} of {len(files)} files")
    assert levels.max() < 4.01 and levels.mean() < 0.25


@needs_own_classes
def test_a_graph_holds_the_call_and_the_model(files, model, loader):
    first, *others = (image for image in map(decoded, files) if image.shape == (375, 500, 3))
    param = loader.preprocessing()
    model(warpcv.blobFromImageWithParams(first, param))
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        blob = warpcv.blobFromImageWithParams(first, param)
        scores = model(blob)
    assert others
    for image in others:
        first.copy_(image)
        graph.replay()
        assert (blob[0].cpu() - on_pillow(image)).abs().max() < 1e-6
        torch.testing.assert_close(scores, model(blob))
