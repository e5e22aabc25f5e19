points = input("Points: ").split()
print("Pips:", sum(int(point) for point in points))
