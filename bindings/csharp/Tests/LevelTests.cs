namespace Visc.Tests;

internal static class LevelTests
{
    /// <summary>Radius 1 at distance 10 spans a tenth of the view, which is level 2.</summary>
    private static readonly Sphere Ball = new(new(0, 0, -10), 1);

    private static (Scene, Camera, Id) GeneratedScene(SceneFlags flags)
    {
        var scene = new Scene(new SceneOptions { Flags = flags });
        Id mesh = scene.AddMesh(new MeshData(Hills, HillIndices), new MeshOptions { User = 7 });
        Id group = scene.AddObject(new() { Mesh = mesh, Transform = Matrix4x4.CreateTranslation(Ball.Center) });
        scene.SetGroup(group, new LodOptions { Source = LodSource.Generated, Sphere = new(Vector3.Zero, 1) });
        return (scene, new Camera(scene), mesh);
    }

    public static void PlainFunctionsChooseALevel()
    {
        var (shares, choices) = (new float[1], new LodChoice[1]);
        Lod.Measure(ViewFrom(0), new[] { Ball }, shares);
        Lod.Choose(new LodOptions(), 0b1111, shares, choices);
        Expect(MathF.Abs(shares[0] - 0.1f) < 1e-6f && choices[0] is { Level: 2, NextLevel: 2, Weight: 1 });
        Expect(Lod.LevelFromName("Rock_LOD1") == 1 && Lod.LevelFromName("Rock") == Lod.None);
    }

    public static void NamedChildrenAreLevels()
    {
        using var scene = new Scene();
        using var camera = new Camera(scene);
        var (ids, found, child) = (new Id[3], new Id[1], new SceneObject { BatchParent = 0, Box = Behind });
        scene.AddObjects(new[] { new(), child with { Name = "a_LOD0" }, child with { Name = "a_LOD2" } }, ids);
        scene.SetGroup(ids[0], new LodOptions { Sphere = Ball });
        Expect(scene.GetGroup(ids[0]).Sphere.Equals(Ball) && scene.GetGroupInfo(ids[0]).LevelMask == 0b101);
        Expect(scene.GetGroupObjects(ids[0], 2, found) == 1 && found[0] == ids[2]);

        camera.Cull(ViewFrom(0));
        Expect(camera.LevelFor(ids[0]) == 2 && camera.GetGroupResult(ids[0]).Choice.Level == 2);
        scene.Options = scene.Options with { PreviewLevel = 0 };
        Expect(camera.Cull(ViewFrom(0)).Draws[0].Object == ids[1]);
        scene.RemoveGroup(ids[0]);
        Expect(StatusOf(() => scene.GetGroup(ids[0])) == Status.Argument);
    }

    public static void AFrameReportsTheLevelsToUpload()
    {
        var (scene, camera, mesh) = GeneratedScene(SceneFlags.None);
        scene.BuildLevels(new ThreadPoolJobs(2));
        int count = 0;
        foreach (var upload in camera.Cull(ViewFrom(0)).Uploads)
        {
            Expect(upload is { User: 7, Level: 2, Indices.Length: > 0 and <= 3 * 103 });
            Expect(upload.Indices.SequenceEqual(scene.BuildLevel(mesh, 2).Indices));
            count++;
        }
        Expect(count == 1);
    }

    public static void ADeferredLevelIsBuiltOnAnotherThreadDuringAnEdit()
    {
        var (scene, camera, mesh) = GeneratedScene(SceneFlags.DeferLevels);
        Expect(camera.Cull(ViewFrom(0)).Requests is [{ Level: 2 }]);
        var built = Task.Run(() => scene.BuildLevel(mesh, 2).Level);
        scene.AddObject(new());
        scene.MarkLevelReady(mesh, built.Result);
        Expect(camera.Cull(ViewFrom(0)).Draws[0].MeshLevel == 2);
    }
}
