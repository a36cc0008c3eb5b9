# Plays a course from `gravlab export` in Godot 4, and records the trace that `gravlab score` reads.
# Its calls were checked against Godot 4's class reference. It has not been run.
#
# Put this on a Node3D in a project that holds the exported files. Replace `move` with your own
# controller. Godot's axes are gravlab's, so the trace needs no options.
extends Node3D

var course: Dictionary
var inputs: Array
var has_thrust: bool
var hero := CharacterBody3D.new()
var velocity: Vector3
# By name: each body's node, and the poses of those that move, one for each tick.
var bodies := {}
var paths := {}
var trace: FileAccess
var tick := 0
var passed := 0

# The stand-in controller's.
var was_jumping := false


func _ready() -> void:
	course = JSON.parse_string(FileAccess.get_file_as_string("res://course.json"))
	if not can_play():
		printerr(
			"this script plays no loose props, other characters, cameras, feel or pilot's jumps"
		)
		set_physics_process(false)
		get_tree().quit(2)
		return
	Engine.physics_ticks_per_second = int(course.tick_rate)
	inputs = rows("res://inputs.csv")
	has_thrust = inputs.pop_front()[-1] == "thrust"

	# Unlike `load`, this needs no import by the editor.
	var model := GLTFDocument.new()
	var state := GLTFState.new()
	model.append_from_file("res://level.glb", state)
	var nodes: Array = model.generate_scene(state).get_children()
	for index in course.bodies.size():
		add_body(course.bodies[index], nodes[index].mesh)
	for row in rows("res://motion.csv").slice(1) if paths else []:
		var numbers := []
		for index in range(2, 9):
			numbers.append(float(row[index]))
		paths[row[0]].append(pose({position = numbers, rotation = numbers.slice(3)}))

	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.shape.radius = course.character.radius
	collider.shape.height = course.character.height
	hero.add_child(collider)
	hero.transform = pose(course.start)
	velocity = vector(course.start_velocity)
	add_child(hero)

	trace = FileAccess.open("res://trace.csv", FileAccess.WRITE)
	trace.store_line("time,x,y,z,qx,qy,qz,qw")
	record()


func _physics_process(_delta: float) -> void:
	if tick == course.ticks:
		trace.close()
		set_physics_process(false)
		get_tree().quit()
		return
	for removal in course.removals:
		if removal.tick == tick:
			remove_child(bodies[removal.body])
	for event in course.events:
		if event.tick == tick:
			undergo(event)

	var row: PackedStringArray = inputs[tick]  # tick, time, walk_right, walk_forward, turn, jump
	var walk := Vector3(float(row[2]), 0, -float(row[3]))
	var turn := deg_to_rad(float(row[4]))
	var heading := pilot()
	if heading and not course.character.plane:
		turn += atan2(-heading.x, -heading.z) * course.pilot.gain
	walk += heading
	var thrust := float(row[-1]) if has_thrust else 0.0
	move(walk / maxf(walk.length(), 1), turn, row[5] == "1", thrust, 1.0 / course.tick_rate)

	tick += 1
	for body in paths:
		bodies[body].transform = paths[body][tick]
	record()


func can_play() -> bool:
	for body in course.bodies:
		if body.trace_columns:
			return false
	for checkpoint in course.checkpoints:
		if checkpoint.jump:
			return false
	return not course.camera and not course.character.get("feel")


func add_body(body: Dictionary, mesh: Mesh) -> void:
	var collider := CollisionShape3D.new()
	if body.shape.kind == "sphere" and not body.hollow:
		collider.shape = SphereShape3D.new()
		collider.shape.radius = body.shape.radius
	elif body.shape.kind == "box" and not body.hollow and body.shape["round"] == 0:
		collider.shape = BoxShape3D.new()
		collider.shape.size = vector(body.shape["size"])
	else:
		collider.shape = mesh.create_trimesh_shape()
		collider.shape.backface_collision = body.two_sided
	var node: StaticBody3D = AnimatableBody3D.new() if body.moves else StaticBody3D.new()
	node.add_child(collider)
	node.transform = pose(body.start)
	add_child(node)
	bodies[body.name] = node
	if body.moves:
		node.set("sync_to_physics", false)  # Otherwise a new transform shows a tick late.
		paths[body.name] = []


func undergo(event: Dictionary) -> void:
	if event.has("teleport"):
		hero.transform = pose(event.teleport)
		velocity = vector(event.velocity)
	else:
		velocity = ground_velocity() + hero.transform.basis * vector(event.launch)


# The unit direction of the next checkpoint in the hero's frame, or zero.
func pilot() -> Vector3:
	if course.pilot_from == null or tick / course.tick_rate < course.pilot_from:
		return Vector3.ZERO
	while passed < course.checkpoints.size():
		var checkpoint: Dictionary = course.checkpoints[passed]
		var target := hero.to_local(bodies[checkpoint.on].to_global(vector(checkpoint.local)))
		if target.length() > checkpoint.within:
			return Vector3(target.x, 0, target.z).normalized()
		passed += 1
	return Vector3.ZERO


# The name of the planet whose centre is nearest.
func nearest_planet() -> String:
	var nearest := ""
	var least := INF
	for body in course.bodies:
		var distance := hero.position.distance_to(bodies[body.name].position)
		if body.planet and bodies[body.name].is_inside_tree() and distance < least:
			nearest = body.name
			least = distance
	return nearest


# How that planet moves in this tick.
func carrying() -> Transform3D:
	var path: Array = paths.get(nearest_planet(), [])
	return path[tick + 1] * path[tick].inverse() if path else Transform3D()


func ground_velocity() -> Vector3:
	return (carrying() * hero.position - hero.position) * course.tick_rate


func record() -> void:
	var at := hero.position
	var turn := hero.transform.basis.get_rotation_quaternion()
	var numbers := [tick / course.tick_rate, at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w]
	trace.store_line("%.6f,%.6f,%.6f,%.6f,%.7f,%.7f,%.7f,%.7f" % numbers)


func rows(path: String) -> Array:
	var file := FileAccess.open(path, FileAccess.READ)
	var found := []
	while file.get_position() < file.get_length():
		found.append(file.get_csv_line())
	return found


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func pose(written: Dictionary) -> Transform3D:
	var turn: Array = written.rotation
	var frame := Basis(Quaternion(turn[0], turn[1], turn[2], turn[3]))
	return Transform3D(frame, vector(written.position))


# A stand-in: it falls toward the nearest planet's centre, and goes with that planet.
func move(walk: Vector3, turn: float, jump: bool, thrust: float, delta: float) -> void:
	var up: Vector3 = (hero.position - bodies[nearest_planet()].position).normalized()
	var frame := hero.transform.basis
	var axis := frame.y.cross(up)
	if axis.length() > 1e-7:
		frame = frame.rotated(axis.normalized(), atan2(axis.length(), frame.y.dot(up)))
	frame = frame.rotated(up, turn * delta).orthonormalized()
	hero.transform.basis = frame

	var gravity: float = course.character.gravity
	var rise := (velocity - ground_velocity()).dot(up)
	if rise < 0.1 and hero.test_move(hero.transform, up * -0.02):
		rise = course.jump.take_off if jump and not was_jumping else 0.0
	was_jumping = jump
	rise += (thrust - gravity) * delta
	var hit := hero.move_and_collide(frame * walk * course.character.speed * delta)
	if hit:
		hero.move_and_collide(hit.get_remainder().slide(hit.get_normal()))
	hero.move_and_collide(up * rise * delta)

	var carried := carrying()
	hero.transform = carried * hero.transform
	velocity = carried.basis * (ground_velocity() + up * rise)
