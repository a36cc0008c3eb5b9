# Plays a course from `gravlab export` in Godot 3, and records the trace that `gravlab score` reads.
#
# Put this on a Spatial in a project that holds the exported files. Replace `move` with your own
# controller. Godot's axes are gravlab's, so the trace needs no options.
extends Spatial

var course
var body = KinematicBody.new()
var inputs = File.new()
var trace = File.new()
var tick = 0
var rise = 0.0

func _ready():
	var file = File.new()
	file.open("res://course.json", File.READ)
	course = parse_json(file.get_as_text())
	Engine.iterations_per_second = course.tick_rate

	var level = load("res://level.glb").instance()
	add_child(level)
	for node in level.get_children():
		if node is MeshInstance:
			node.create_trimesh_collision()

	var shape = CollisionShape.new()
	shape.shape = CapsuleShape.new()
	shape.shape.radius = course.character.radius
	shape.shape.height = course.character.height - 2 * course.character.radius
	shape.rotate_x(PI / 2)  # Godot 3's capsule lies along Z.
	body.add_child(shape)
	body.transform = level.get_node("start").transform
	add_child(body)

	inputs.open("res://inputs.csv", File.READ)
	inputs.get_line()
	trace.open("res://trace.csv", File.WRITE)
	trace.store_line("time,x,y,z,qx,qy,qz,qw")
	record()

func _physics_process(_delta):
	if tick == course.ticks:
		trace.close()
		get_tree().quit()
		return
	var row = inputs.get_csv_line()  # tick, time, walk_right, walk_forward, turn, jump
	move(Vector3(float(row[2]), 0, -float(row[3])), deg2rad(float(row[4])), row[5] == "1", 1.0 / course.tick_rate)
	tick += 1
	record()

func record():
	var at = body.global_transform.origin
	var turn = body.global_transform.basis.get_rotation_quat()
	trace.store_line("%.6f,%.6f,%.6f,%.6f,%.7f,%.7f,%.7f,%.7f" % [tick / course.tick_rate, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w])

# A stand-in: it falls toward the origin.
func move(walk, turn, jump, delta):
	var up = body.translation.normalized()
	var basis = body.transform.basis
	var axis = basis.y.cross(up)
	if axis.length() > 1e-7:
		basis = basis.rotated(axis.normalized(), atan2(axis.length(), basis.y.dot(up)))
	body.transform.basis = basis.rotated(up, turn * delta).orthonormalized()
	if body.is_on_floor():
		rise = sqrt(2 * course.character.gravity * course.character.jump_height) if jump else 0.0
	rise -= course.character.gravity * delta
	body.move_and_slide(body.transform.basis * walk * course.character.speed + up * rise, up, true)
