using System.Runtime.CompilerServices;

namespace Visc.Tests;

internal static class PictureTests
{
    private record struct Prop(int Tag, Box Box, Matrix4x4 Transform);

    private static Picture PictureOfWall()
    {
        using var wall = new Occluder(new MeshData(Wall, Quad));
        var picture = new Picture();
        picture.Begin(ViewFrom(0));
        picture.Draw(new[] { new Instance(wall, Matrix4x4.Identity) });
        return picture;
    }

    public static void FieldsOfTheEnginesStructsAreReadInPlace()
    {
        using var picture = PictureOfWall();
        Prop[] props = { new(1, Beside, Matrix4x4.CreateTranslation(-15, 0, 0)), new(2, Beside, Matrix4x4.Identity) };
        var visible = new bool[2];
        picture.TestLocal(Strided.Field<Prop, Box>(props, 4), Strided.Field<Prop, Matrix4x4>(props, 28), visible);
        Expect(visible is [false, true]);
        Throws<ArgumentOutOfRangeException>(() => Strided.Field<Prop, Matrix4x4>(props, 29));
    }

    public static void ASetOutlivesItsOccluders()
    {
        var wall = new Occluder(new MeshData(Wall, Quad));
        Instance[] instances = { default, new(wall, Matrix4x4.Identity) };
        using var set = new OccluderSet(instances);
        wall.Dispose();
        using var picture = new Picture(64, 32, Kernel.Portable);
        picture.Begin(ViewFrom(0));
        picture.Draw(set, stackalloc[] { 1 });
        Expect(picture.Info is { Width: 64, Height: 32, Kernel: Kernel.Portable });

        var (depths, rgba, centre) = (new float[64 * 32], new byte[4 * 64 * 32], 16 * 64 + 32);
        picture.ReadDepths(depths);
        picture.ReadRgba(rgba);
        Expect(depths[centre] is >= 10 and < 10.2f && float.IsInfinity(depths[0]) && rgba[4 * centre + 2] > 0);
        Throws<ObjectDisposedException>(() => picture.Draw(instances));
    }

    public static void ErrorsNameTheirCauseAndLeaveEverythingVisible()
    {
        var error = Throws<ViscException>(() => _ = new Occluder(new MeshData(Wall, stackalloc[] { 0, 1, 77 })));
        Expect(error.Status == Status.Index && error.Message.Contains("77"));
        Throws<ArgumentException>(() => _ = new Occluder(new MeshData(Wall)));

        using var picture = PictureOfWall();
        var visible = new bool[1];
        Throws<ArgumentException>(() => picture.Test(new[] { Behind, Behind }, visible));
        Expect(visible[0]);
    }

    public static void DisposingAndCollectingReleaseEveryByte()
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        static void MakeHandles(CountingAllocator allocator)
        {
            using var wall = new Occluder(new MeshData(Wall, Quad), allocator);
            using var scene = new Scene(null, allocator);
            var forgotten = new object[]
            {
                new OccluderSet(new[] { new Instance(wall, Matrix4x4.Identity) }, allocator),
                new Picture(allocator: allocator),
                new Camera(scene),
            };
            Expect(allocator.Bytes > 0);
            GC.KeepAlive(forgotten);
        }

        var allocator = new CountingAllocator();
        MakeHandles(allocator);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect(allocator.Bytes == 0);
        allocator.Refuses = true;
        Expect(StatusOf(() => _ = new Picture(allocator: allocator)) == Status.OutOfMemory);
    }
}
